"""The app: its routes, what it keeps in the browser, and its pages."""
