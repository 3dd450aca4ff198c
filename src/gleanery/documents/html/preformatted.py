"""Line ends in `<pre>` as `<br>`, so that the tree has the lines that a reader sees."""

from selectolax.lexbor import LexborHTMLParser

_MAX_LINES = 5_000  # of a page; a longer listing is a file that is shown, and stays as it is


def break_lines(tree: LexborHTMLParser) -> None:
    nodes = (node for pre in tree.tags("pre") for node in pre.traverse(include_text=True))
    texts = {node: text for node in nodes if "\n" in (text := node.text_content or "")}
    if sum(text.count("\n") for text in texts.values()) > _MAX_LINES:
        return
    for node, text in texts.items():
        first, *lines = text.split("\n")
        node.insert_before(first)
        for line in lines:
            node.insert_before(tree.create_node("br"))
            node.insert_before(line)
        node.decompose()
