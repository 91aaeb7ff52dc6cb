"""What every page shares: headers, refusals, form controls and drawing."""
