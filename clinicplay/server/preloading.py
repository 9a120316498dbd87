"""What is loaded before kernels are forked, so that they needn't each load it."""

import contextlib
import pkgutil
import sys
from importlib import import_module

# What a kernel would otherwise load as it starts. Not every version of Jupyter has them all.
FOR_A_KERNEL = (
    "IPython.core.completerlib",
    "IPython.core.debugger",
    "IPython.core.logger",
    "IPython.core.oinspect",
    "IPython.extensions.storemagic",
    "ipykernel.debugger",
    "tornado.platform.asyncio",
)
# By name, since the widgets are a layer above the server.
FIRST_PAGE = ("clinicplay_widgets", "clinicplay_widgets.app.pages.home")
FOR_A_CLASS = ("clinicplay_widgets", "clinicplay.advice", "clinicplay.bots", "clinicplay.lessons", "clinicplay.sabbath")
# These ask, as they are loaded, whether they are in a kernel. So each kernel must load them itself.
LOADED_AFRESH = ("tqdm.auto", "tqdm.autonotebook")


def load(*, everything: bool) -> None:
    """One person shouldn't wait for more than the first page. A class shares whatever any page may need."""
    for name in FOR_A_KERNEL:
        with contextlib.suppress(ImportError):
            import_module(name)
    for name in FIRST_PAGE:
        import_module(name)
    if everything:
        _load_for_a_class()
    for name in LOADED_AFRESH:
        if sys.modules.pop(name, None):
            package, _, module = name.rpartition(".")
            delattr(sys.modules[package], module)


def _load_for_a_class() -> None:
    from clinicplay.core.catalogue import all_rules
    from clinicplay.lessons.library import courses

    for package in FOR_A_CLASS:
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            # One that needs an extra which isn't installed says so when a page asks for it.
            with contextlib.suppress(ImportError):
                import_module(module.name)
    all_rules()
    courses()
