"""One module or package for each page in `clinicplay_widgets.app.routes`."""
