import gc


def pytest_collection_finish():
    # The libraries and the collected tests stay to the end, so the garbage collector need not
    # search them again and again. That would take a tenth of the tests' time.
    gc.freeze()
    gc.set_threshold(50_000)
