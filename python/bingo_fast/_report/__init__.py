"""A report as data, and its views: text, HTML and charts."""
