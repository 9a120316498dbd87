"""The pages of clinicplay. `App("eye-spy")` shows one in a notebook, with links to the others."""

from clinicplay_widgets.shell.app import App

__all__ = ["App"]
