"""Prints the calls that libclang finds in a checkout: truth.py CHECKOUT COMPILE_COMMANDS_FOLDER."""
import ctypes
import json
import os
import re
import subprocess
import sys
from collections import defaultdict

from clang import cindex
from clang.cindex import CursorKind as Kind

FUNCTIONS = {Kind.FUNCTION_DECL, Kind.CXX_METHOD, Kind.FUNCTION_TEMPLATE, Kind.CONSTRUCTOR}
NAMES = {Kind.DECL_REF_EXPR, Kind.MEMBER_REF_EXPR}
WRAPPERS = {Kind.UNEXPOSED_EXPR, Kind.PAREN_EXPR}
# Comments and strings are matched only to be skipped.
WRITTEN_CALL = re.compile(
    rb'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])+\''
    rb'|\b([A-Za-z_]\w*)\s*(?:<[^;(){}]*>\s*)?\(',
    re.S,
)


def kind_of(cursor):
    try:
        return cursor.kind
    except ValueError:  # a kind newer than the bindings
        return None


def pattern_of(function):
    """The template that a function was instantiated from, else the function."""
    while not function.get_definition():
        template = cindex.conf.lib.clang_getSpecializedCursorTemplate(function)
        if not template:
            break
        function = template
    return function


def bare_name(function):
    return function.spelling.split('<')[0]


class Calls:
    def __init__(self, root):
        listed = subprocess.check_output(['git', 'ls-files', '-z'], cwd=root, text=True).split('\0')
        self.root = root
        self.tracked = set(listed)
        self.paths = {}
        self.texts = {}
        self.finished = set()
        self.bodies = defaultdict(set)
        self.explained = defaultdict(set)
        self.calls = set()
        self.allowed = set()
        self.open = set()

    def place(self, cursor):
        """The tracked file and offset where a cursor is written: inside a macro's argument if it came from one."""
        handle, offset = cindex.c_object_p(), ctypes.c_uint()
        cindex.conf.lib.clang_getFileLocation(cursor.location, ctypes.byref(handle), None, None, ctypes.byref(offset))
        return (self.path_of(cindex.File(handle).name) if handle else None), offset.value

    def path_of(self, name):
        if name not in self.paths:
            path = os.path.relpath(os.path.realpath(name), self.root)
            self.paths[name] = path if path in self.tracked else None
        return self.paths[name]

    def text(self, path):
        if path not in self.texts:
            with open(os.path.join(self.root, path), 'rb') as file:
                self.texts[path] = file.read()
        return self.texts[path]

    def is_written(self, cursor, name):
        path, offset = self.place(cursor)
        return bool(path) and re.compile(re.escape(name.encode()) + rb'\b').match(self.text(path), offset) is not None

    def read_unit(self, unit):
        seen = set()
        for top in unit.cursor.get_children():
            path, _ = self.place(top)
            if not path or path in self.finished:
                continue
            seen.add(path)
            pending = [(top, None)]
            while pending:
                cursor, parent = pending.pop()
                self.read_cursor(cursor, parent)
                owner = parent if kind_of(cursor) == Kind.UNEXPOSED_EXPR else cursor
                pending.extend((child, owner) for child in cursor.get_children())
        self.finished |= seen

    def read_cursor(self, cursor, parent):
        kind = kind_of(cursor)
        if kind in FUNCTIONS or kind == Kind.MACRO_DEFINITION:
            path, offset = self.place(cursor)
            self.explained[path].add(offset)
            if kind in FUNCTIONS and cursor.is_definition():
                self.bodies[cursor.get_usr()].add(path)
        elif kind == Kind.MACRO_INSTANTIATION and cursor.referenced:
            path, offset = self.place(cursor)
            self.explained[path].add(offset)
            self.allowed.add((path, self.place(cursor.referenced)[0], cursor.spelling))
        elif kind == Kind.INIT_LIST_EXPR:  # an aggregate is constructed with no constructor
            self.allow_construction(self.place(cursor)[0], cursor.type.get_canonical().get_declaration(), False)
        elif kind == Kind.CALL_EXPR and cursor.referenced and kind_of(cursor.referenced) in FUNCTIONS:
            self.read_call(cursor, parent)

    def read_call(self, call, parent):
        function = pattern_of(call.referenced)
        name = bare_name(function)
        site = call
        if function.kind == Kind.CONSTRUCTOR:
            self.allow_construction(self.place(call)[0], function.semantic_parent, function.is_default_method())
            written = self.is_written_construction(call, parent, function)
        else:
            site = next(call.get_children(), call)
            while kind_of(site) in WRAPPERS and (inner := next(site.get_children(), None)):
                site = inner
            written = kind_of(site) in NAMES and not name.startswith('operator') and self.is_written(site, name)
        path, offset = self.place(site)
        if written:
            self.explained[path].add(offset)
        if self.place(function)[0]:
            self.allowed.add((path, self.place(function.canonical)[0], name))  # its prototype
            body = function.get_definition()
            self.calls.add((path, name, function.get_usr(), body and self.place(body)[0], written))
        elif not function.get_definition():  # the repository may still define what a system header declares
            self.calls.add((path, name, function.get_usr(), None, None))

    def allow_construction(self, path, record, is_implicit):
        """The class itself and, if the compiler wrote its constructor, those of its bases."""
        self.allowed.add((path, self.place(record)[0], bare_name(record)))
        for child in record.get_children() if is_implicit else ():
            base = child.type.get_canonical().get_declaration() if kind_of(child) == Kind.CXX_BASE_SPECIFIER else None
            if base is None or base == record:
                continue
            self.allow_construction(path, base, True)
            for member in base.get_children():
                if kind_of(member) == Kind.CONSTRUCTOR:
                    self.calls.add((path, bare_name(member), member.get_usr(), None, False))

    def is_written_construction(self, call, parent, constructor):
        """`T(x)`, `new T` and `T t(x)`, unlike a copy, a conversion or a constructor that the compiler wrote."""
        if constructor.is_default_method() or constructor.is_copy_constructor() or constructor.is_move_constructor():
            return False
        if self.is_written(call, bare_name(constructor)):
            return True
        is_variable = parent is not None and kind_of(parent) == Kind.VAR_DECL
        return is_variable and self.is_written(parent, parent.spelling) and self.is_written(call, parent.spelling)

    def result(self):
        truth = set()
        for path, name, usr, body, written in self.calls:
            bodies = {body} if body else self.bodies[usr]
            if written and len(bodies) == 1:
                truth.add((path, next(iter(bodies)), name))
            elif bodies:  # unwritten, or several programs in the repository each define the name
                self.allowed.update((path, each, name) for each in bodies)
            elif written:
                self.open.add((path, name))
        # What reads as a call and has no node: inactive branches, macro bodies, pointers, dependent calls.
        for path in self.finished:
            for match in WRITTEN_CALL.finditer(self.text(path)):
                if match[1] and match.start() not in self.explained[path]:
                    self.open.add((path, match[1].decode()))
        whole = lambda rows: sorted(row for row in rows if all(row))
        return {'files': sorted(self.finished), 'truth': whole(truth), 'allowed': whole(self.allowed), 'open': whole(self.open)}


def main(checkout, database):
    calls = Calls(os.path.realpath(checkout))
    index = cindex.Index.create()
    builtin_headers = ['-resource-dir', os.environ['CLANG_RESOURCE_DIR']] if 'CLANG_RESOURCE_DIR' in os.environ else []
    commands = cindex.CompilationDatabase.fromDirectory(database).getAllCompileCommands()
    for command in sorted(commands, key=lambda each: each.filename):
        path = calls.path_of(os.path.join(command.directory, command.filename))
        if not path or path in calls.finished:
            continue
        os.chdir(command.directory)
        arguments = [*builtin_headers, '-w', *list(command.arguments)[1:]]
        unit = index.parse(None, arguments, options=cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)
        fatal = [each for each in unit.diagnostics if each.severity >= cindex.Diagnostic.Fatal]
        if fatal:
            print(f'{path} is not graded: {fatal[0].spelling}', file=sys.stderr)
        else:
            calls.read_unit(unit)
    json.dump(calls.result(), sys.stdout)


if __name__ == '__main__':
    main(*sys.argv[1:])
