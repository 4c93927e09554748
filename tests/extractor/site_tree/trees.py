"""Site directories for tests."""


def write_tree(directory, files):
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return directory


def format_page(title, body="", *fields):
    return "\n".join(["---", f"title: {title}", *fields, "---", "", body, ""])
