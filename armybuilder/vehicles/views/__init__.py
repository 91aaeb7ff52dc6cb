"""The GEV-WWII pages."""
