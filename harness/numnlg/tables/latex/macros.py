"""Expanding a document's own macros, following its `\\input`s, and leaving out what `\\iffalse` does."""

import logging
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass

from numnlg import limits
from numnlg.errors import InputError
from numnlg.tables.latex.commands import FIXED, TABULARS
from numnlg.tables.latex.sources import Folder, Source
from numnlg.tables.latex.tokens import Token, tokens

log = logging.getLogger("numnlg.files.latex")

_NEW_COMMANDS = {"newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "newrobustcmd"}
_DOCUMENT_COMMANDS = {f"{verb}DocumentCommand" for verb in ("New", "Renew", "Provide", "Declare")}
_DEFS = {"def", "gdef", "edef", "xdef"}
_INPUTS = {"input", "include", "subfile", "expandableinput", "@@input"}
_IMPORTS = {"import", "subimport"}
_ACRONYMS = {"gls", "Gls", "glspl", "acrshort", "ac", "acs"}
_CONDITIONALS = {"if", "ifx", "ifnum", "ifdim", "ifodd", "ifcase", "ifcat", "ifdefined", "ifcsname", "ifmmode", "ifpdf"}
_COMPARISON = re.compile(r"(\d{1,9})([<=>])(\d{1,9})")


@dataclass(frozen=True)
class _Macro:
    body: list[Token]
    parameters: tuple[list[Token] | None, ...] = ()
    """For each, its default if it is optional."""
    delimiter: str = ""
    """What must follow the name, as in `\\def\\ours/{…}`."""


def _name(given: Iterable[Token]) -> str:
    return "".join(token.text for token in given if token.kind != "space")


class Expander:
    """`expand` gives a document's tokens as TeX would come to typeset them."""

    def __init__(self, folder: Folder) -> None:
        self.macros: dict[str, _Macro] = {}
        self._folder = folder
        self._flags = {"iftrue": True, "iffalse": False}
        self._waiting: list[Token] = []
        """The rest of the present file, last token first."""
        self._open: list[Source] = []
        self._out: list[Token] = []
        self._spent = 0
        self._in_preamble = False
        self._directory = ""

    def expand(self, source: Source) -> list[Token]:
        self._in_preamble = "\\begin{document}" in source.text
        self._read(source)
        return self._out

    def _read(self, source: Source, *, package: bool = False) -> None:
        outer, self._waiting = self._waiting, []
        for token in tokens(source, internal=package):
            self._spend(1, token)
            self._waiting.append(token)
        self._waiting.reverse()
        self._open.append(source)
        while self._waiting:
            token = self._waiting.pop()
            if token.kind == "command" and self._define(token.text):
                continue
            # Of a package only the definitions count: the rest is programming, in more of TeX than is read here.
            if not package and not self._run(token):
                self._out.append(token)
        self._open.pop()
        self._waiting = outer

    def _spend(self, count: int, token: Token) -> None:
        self._spent += count
        if self._spent > limits.LATEX_TOKENS.most:
            raise InputError(limits.LATEX_TOKENS.refusal(f"{token.place}: the document"))

    def _next_is(self, text: str) -> bool:
        """Whether this character comes next, after any space. If so, it is taken."""
        at = len(self._waiting) - 1
        while at >= 0 and self._waiting[at].kind == "space":
            at -= 1
        if at < 0 or self._waiting[at].kind != "text" or not self._waiting[at].text.startswith(text):
            return False
        rest = self._waiting[at].split(len(text))[1]
        self._waiting[at:] = [rest] if rest.text else []
        return True

    def _until(self, closing: str) -> list[Token]:
        taken: list[Token] = []
        depth = 0
        while self._waiting:
            token = self._waiting.pop()
            if depth <= 0 and token.text == closing and token.kind != "command":
                break
            depth += (token.kind == "{") - (token.kind == "}")
            taken.append(token)
        return taken

    def _optional(self) -> list[Token] | None:
        return self._until("]") if self._next_is("[") else None

    def _argument(self) -> list[Token]:
        while self._waiting and self._waiting[-1].kind == "space":
            self._waiting.pop()
        if not self._waiting or self._waiting[-1].kind == "}":
            return []
        token = self._waiting.pop()
        if token.kind == "text" and len(token.text) > 1:
            token, rest = token.split(1)
            self._waiting.append(rest)
        return self._until("}") if token.kind == "{" else [token]

    def _parameters(self) -> tuple[list[Token] | None, ...]:
        digit, default = _name(self._optional() or ())[:1], self._optional()
        count = int(digit) if digit.isdecimal() else 0
        return (default, *[None] * (count - 1)) if count else ()

    def _define(self, command: str) -> bool:
        """Take in the definition that this command starts, if it starts one."""
        if command in _NEW_COMMANDS or command == "DeclareMathOperator":
            self._next_is("*")
            name, parameters = _name(self._argument()), self._parameters()
            macro = _Macro(self._argument(), parameters)
            if command == "providecommand":
                macro = self.macros.get(name, macro)
        elif command in _DOCUMENT_COMMANDS:
            name, letters = _name(self._argument()), self._argument()
            kinds = re.sub(r"\{.*?\}|[^a-zA-Z]", "", _name(letters))
            macro = _Macro(self._argument(), tuple(None if kind == "m" else [] for kind in kinds))
        elif command in _DEFS:
            name, pattern = _name(self._argument()), _name(self._until("{"))
            macro = _Macro(self._until("}"), (None,) * pattern.count("#"), pattern.partition("#")[0])
        elif command == "let":
            name = _name(self._argument())
            self._next_is("=")
            other = self._argument()
            if _name(other) in self._flags:
                self._flags[name] = self._flags[_name(other)]
                return True
            # A space before the name keeps it from being expanded, should it be redefined later.
            macro = self.macros.get(_name(other)) or _Macro([each._replace(text=f" {each.text}") for each in other])
        elif command in ("newenvironment", "renewenvironment"):
            self._next_is("*")
            name, parameters = _name(self._argument()), self._parameters()
            opening, closing = _Macro(self._argument(), parameters), _Macro(self._argument())
            if command == "newenvironment" and name not in TABULARS:
                self.macros |= {f"begin {name}": opening, f"end {name}": closing}
            return True
        elif command == "newif":
            self._flags[_name(self._argument())] = False
            return True
        elif command in ("newacronym", "acrodef"):
            self._optional()
            key, short = self._argument(), self._argument() if command == "newacronym" else self._optional()
            self._argument()
            name, macro = f"acronym {_name(key)}", _Macro(short or key)
        else:
            return False
        if name not in FIXED and name not in _INPUTS:
            self.macros[name] = macro
        return True

    def _run(self, token: Token) -> bool:
        """Carry out the token, if it is one that acts before typesetting."""
        name = token.text
        if token.kind in ("begin", "end"):
            if name == "document":
                self._in_preamble = False
                if token.kind == "end":
                    self._waiting.clear()
                return len(self._open) > 1
            return self._call(token, f"{token.kind} {name}")
        if token.kind != "command":
            if token.depth and token.kind == "text" and name.startswith(" "):
                self._out.append(token._replace(text=name[1:]))
                return True
            return False
        if name.startswith(" ") and len(name) > 1:
            self._out.append(token._replace(text=name[1:]))
        elif name in self.macros:
            return self._call(token, name)
        elif name in self._flags or name in _CONDITIONALS:
            if not self._holds(name):
                self._skip_branch()
        elif name == "else":
            self._skip_branch()
        elif (flag := f"if{name.removesuffix('true').removesuffix('false')}") in self._flags and flag != f"if{name}":
            self._flags[flag] = name.endswith("true")
        elif name in _INPUTS or name in _IMPORTS:
            self._input(token)
        elif name in ("usepackage", "RequirePackage"):
            self._optional()
            for package in _name(self._argument()).split(","):
                if source := self._folder.open(f"{package}.sty"):
                    self._read(source, package=True)
        elif name in _ACRONYMS:
            key = self._argument()
            if not self._call(token, f"acronym {_name(key)}"):
                self._waiting += key[::-1]
        elif name == "endinput":
            self._waiting.clear()
        else:
            return name == "fi"
        return True

    def _holds(self, conditional: str) -> bool:
        """A test that needs TeX itself is taken to hold."""
        if conditional in self._flags:
            return self._flags[conditional]
        if conditional == "ifdefined":
            return _name(self._argument()) in self.macros
        if conditional in ("if", "ifx"):
            first, second = _name(self._argument()), _name(self._argument())
            texts = [_name(self.macros[name].body) if name in self.macros else name for name in (first, second)]
            return texts[0] == texts[1] or (second == "undefined" and first not in self.macros)
        while self._waiting and self._waiting[-1].kind == "space":
            self._waiting.pop()
        if conditional == "ifnum" and self._waiting and (test := _COMPARISON.fullmatch(self._waiting[-1].text)):
            self._waiting.pop()
            left, right = int(test[1]), int(test[3])
            return {"<": left < right, "=": left == right, ">": left > right}[test[2]]
        return conditional != "ifmmode"

    def _skip_branch(self) -> None:
        depth = 0
        while self._waiting:
            token = self._waiting.pop()
            if token.kind != "command":
                continue
            if not depth and token.text in ("else", "fi"):
                return
            depth += (token.text in self._flags or token.text in _CONDITIONALS) - (token.text == "fi")

    def _call(self, token: Token, name: str) -> bool:
        if not (macro := self.macros.get(name)):
            return False
        if token.depth >= limits.LATEX_NESTING.most:
            raise InputError(limits.LATEX_NESTING.refusal(f"{token.place}: the macro \\{token.text} loops, or"))
        if macro.delimiter:
            self._next_is(macro.delimiter)
        arguments = []
        for default in macro.parameters:
            given = self._argument() if default is None else self._optional()
            arguments.append([self._at(each, token) for each in default or ()] if given is None else given)
        expansion: list[Token] = []
        body = iter(macro.body)
        for each in body:
            pieces = [self._at(each, token)]
            if each.kind == "sign" and each.text == "#" and (after := next(body, None)):
                pieces = [self._at(after, token)]
                if after.text[:1].isdecimal() and 0 < int(after.text[0]) <= len(arguments):
                    rest = [pieces[0].split(1)[1]] if after.text[1:] else []
                    # A command that is passed on counts as deeper too, or `\def\a#1{#1#1}\a\a` would never end.
                    passed = [
                        part._replace(depth=max(part.depth, token.depth + 1)) if part.kind == "command" else part
                        for part in arguments[int(after.text[0]) - 1]
                    ]
                    pieces = [*passed, *rest]
            self._spend(len(pieces), token)
            expansion += pieces
        # TeX would run `\ours reaches` together, which no author means.
        ends_word = expansion and not arguments and (expansion[-1].kind == "}" or expansion[-1].text[-1:].isalnum())
        if ends_word and expansion[-1].kind != "command" and self._waiting and self._waiting[-1].kind == "space":
            self._waiting[-1] = self._waiting[-1]._replace(text=" ")
        self._waiting += expansion[::-1]
        return True

    @staticmethod
    def _at(token: Token, call: Token) -> Token:
        return Token(token.kind, token.text, call.source, call.start, call.end, call.depth + 1)

    def _path(self) -> str:
        while self._waiting and self._waiting[-1].kind == "space":
            self._waiting.pop()
        given = self._argument() if self._waiting and self._waiting[-1].kind == "{" else []
        if not given:
            while self._waiting and self._waiting[-1].kind in ("text", "sign"):
                given.append(self._waiting.pop())
        parts = (
            _name(self.macros[each.text].body) if each.kind == "command" and each.text in self.macros else each.text
            for each in given
        )
        return "".join(parts).strip().strip('"')

    def _input(self, token: Token) -> None:
        outer = self._directory
        if token.text in _IMPORTS:
            self._directory = posixpath.join(outer if token.text == "subimport" else "", self._path())
        path = self._path()
        places = dict.fromkeys([posixpath.join(self._directory, path), path])
        source = self._folder.open(*(place + suffix for place in places for suffix in (".tex", "")))
        if source and any(source.name == each.name for each in self._open):
            raise InputError(f"{token.place}: \\{token.text}{{{path}}} loops, as that file is being read. Remove it.")
        if source:
            limits.LATEX_NESTING.check(len(self._open), f"{token.place}: \\{token.text}")
            page_break = [token._replace(kind="par")] * (token.text == "include")
            self._out += page_break
            self._read(source)
            self._out += page_break
        elif self._in_preamble or path.endswith((".bbl", ".pgf", ".tikz", ".pdf_tex")):
            log.warning("%s: there is no file %s, so any macros in it stay unknown.", token.place, path)
        else:
            raise InputError(f"{token.place}: there is no file {path} to \\{token.text}. {self._folder.cure}")
        self._directory = outer
