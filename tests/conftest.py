"""What keeps the whole run short."""

import gc

from xdist.scheduler import LoadFileScheduling

# The files of each of these share something costly: one JupyterLab, or one run of each lesson.
KEPT_TOGETHER = ("tests/browser/", "tests/lessons/")


class ByFileOrFolder(LoadFileScheduling):
    def _split_scope(self, nodeid):
        for folder in KEPT_TOGETHER:
            if nodeid.startswith(folder):
                return folder
        return super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return ByFileOrFolder(config, log) if config.getvalue("dist") == "loadfile" else None


def pytest_collection_modifyitems(items):
    # One long test, which would otherwise start last and leave the other cores with nothing to do.
    items.sort(key=lambda item: item.path.name != "test_adapting.py")


def pytest_collection_finish():
    # The libraries and the collected tests stay to the end, so the garbage collector need not
    # search them again and again. That would take a tenth of the tests' time.
    gc.freeze()
    gc.set_threshold(50_000)
