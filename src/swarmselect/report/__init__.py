"""From analysis to tables, figures and pages."""
