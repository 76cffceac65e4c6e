"""From a front to a decision: tables, plots, the report page, and export."""
