"""What is particular to each paper and to the audit: claims, tables, figures and text."""
