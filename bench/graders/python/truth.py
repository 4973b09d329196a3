"""Prints the calls of a checkout as Pyright's language server resolves them. Runs none of its code."""

import ast
import json
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlparse

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Pyright:
    def __init__(self, root):
        self.process = subprocess.Popen(
            ["pyright-langserver", "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.last_id = 0
        folder = {"uri": root.as_uri(), "name": root.name}
        # Offering to pull diagnostics stops the server from checking every file that is opened.
        capabilities = {"textDocument": {"diagnostic": {"dynamicRegistration": True}}}
        self.ask("initialize", {"processId": None, "workspaceFolders": [folder], "capabilities": capabilities})
        self.tell("initialized", {})
        self.tell("workspace/didChangeConfiguration", {"settings": {}})

    def send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def tell(self, method, params):
        self.send({"method": method, "params": params})

    def ask(self, method, params):
        self.last_id += 1
        self.send({"id": self.last_id, "method": method, "params": params})
        while True:
            length = int(self.process.stdout.readline().split(b":")[1])
            while self.process.stdout.readline().strip():
                pass
            message = json.loads(self.process.stdout.read(length))
            if "method" not in message:
                return message.get("result")
            if "id" in message:
                self.send({"id": message["id"], "result": None})


def callees(tree):
    """The name or attribute that each call and bare decorator runs."""
    for node in ast.walk(tree):
        called = [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", [])
        yield from (each for each in called if isinstance(each, (ast.Name, ast.Attribute)))


def is_getter(function):
    return any("property" in ast.unparse(each) or ast.unparse(each).endswith(".setter") for each in function.decorator_list)


def definitions_in(tree):
    """The graded name of what each line defines. A constructor goes by its class's name."""
    found = {}
    for parent in ast.walk(tree):
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.ClassDef):
                found[node.lineno] = node.name
            elif isinstance(node, FUNCTIONS) and not is_getter(node):
                constructs = node.name in ("__init__", "__new__") and isinstance(parent, ast.ClassDef)
                found[node.lineno] = parent.name if constructs else node.name
    return found


def main(root, paths):
    texts, trees = {}, {}
    for path in paths:
        try:
            texts[path] = (root / path).read_text(encoding="utf-8-sig")
            trees[path] = ast.parse(texts[path])
        except (SyntaxError, ValueError):
            print(f"skipped {path}: it does not parse", file=sys.stderr)
    defined = {str(root / path): (path, definitions_in(tree)) for path, tree in trees.items()}
    names = {name for _, found in defined.values() for name in found.values()} | {"__init__", "__new__"}
    names |= {node.asname for tree in trees.values() for node in ast.walk(tree) if isinstance(node, ast.alias)}

    server = Pyright(root)
    truth, unknown = set(), set()
    for path, tree in trees.items():
        document = {"uri": (root / path).as_uri()}
        lines = texts[path].split("\n")
        server.tell("textDocument/didOpen", {"textDocument": {**document, "languageId": "python", "version": 1, "text": texts[path]}})
        for callee in callees(tree):
            name = callee.id if isinstance(callee, ast.Name) else callee.attr
            if name not in names:
                continue
            before = lines[callee.end_lineno - 1].encode()[: callee.end_col_offset].decode()
            position = {"line": callee.end_lineno - 1, "character": len(before.encode("utf-16-le")) // 2 - 1}
            places = server.ask("textDocument/definition", {"textDocument": document, "position": position})
            if not places:
                unknown.add((path, name))
            for place in places or []:
                target, found = defined.get(unquote(urlparse(place["uri"]).path), (None, {}))
                definition = found.get(place["range"]["start"]["line"] + 1)
                if definition:
                    truth.add((path, target, definition))
                elif target:
                    unknown.add((path, name))
        server.tell("textDocument/didClose", {"textDocument": document})
    server.process.kill()
    json.dump({"files": list(trees), "truth": sorted(truth), "allowed": [], "open": sorted(unknown)}, sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
