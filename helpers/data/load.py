from helpers.loading.load import load_dataset  # noqa: F401
