"""GEV-WWII's own pages: vehicles, the rating calculator, and spreadsheets in and out."""
