"""The widgets that notebooks and the app's pages share."""
