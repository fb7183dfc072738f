"""Nested LaTeX as the text that a reader sees, with the token that each piece came from."""

import re
import unicodedata
from collections.abc import Sequence

from numnlg.tables.cell import parse_cell
from numnlg.tables.latex import commands
from numnlg.tables.latex.sources import Source
from numnlg.tables.latex.tokens import Token, tokens
from numnlg.tables.latex.tree import Cursor, Group, Node, nest, written
from numnlg.tables.scripts import script

_KEY = re.compile(r"(?P<author>[A-Z]?[a-z]+|[A-Z]{2,})\D*?(?P<year>(?:19|20)\d\d|\d\d(?!\d))")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_DINGS = {"51": "✓", "52": "✓", "53": "✗", "54": "✗", "55": "✗", "56": "✗"}
_BARE_NUMBER = re.compile(r"[^A-Za-z]*\d[^A-Za-z]*|\d*\.\d+ ?[A-Za-z]{1,3}")
_CONTEXT = 12
_LONGEST_KEY = 60


def citation(key: str, *, naming: bool) -> str:
    """A citation as far as its key tells it.

    >>> citation("devlin-etal-2019-bert", naming=True), citation("DBLP:conf/acl/KimL18", naming=False)
    ('Devlin et al. (2019)', '(Kim et al., 2018)')
    """
    key = re.split("[/]", key.split(",")[0].strip())[-1][:_LONGEST_KEY]
    if not (found := _KEY.match(key)):
        return f"{key.capitalize()} et al." if naming and key[:1].isalpha() else ""
    year = found["year"] if len(found["year"]) == 4 else ("19" if found["year"] > "50" else "20") + found["year"]
    author = found["author"].capitalize()
    return f"{author} et al. ({year})" if naming else f"({author} et al., {year})"


class Renderer:
    """Collects `pieces` of text. A line break, as within a cell, is `\\n`."""

    def __init__(self) -> None:
        self.pieces: list[tuple[str, Token]] = []
        self.in_math = False
        self._in_unit = False
        self._restyled = -1
        """The number of pieces when the type was last made smaller or coloured."""
        self.unknown: list[int] = []
        """The pieces that are only the name of a command that nothing defines."""
        self.wrappers: list[tuple[int, str]] = []
        """Where such a command had arguments, which were printed without knowing what they mean."""

    def text(self, start: int = 0) -> str:
        return "".join(text for text, _ in self.pieces[start:])

    def write(self, text: str, token: Token) -> None:
        if (
            text[:1].isdigit()
            and self._restyled == len(self.pieces)
            and parse_cell(self.text(-1)).digits
            and self.text(-1)[-1].isdigit()
        ):
            self.pieces.append((" ± ", token))
        if text:
            self.pieces.append((text, token))

    def render(self, nodes: Sequence[Node]) -> None:
        cursor = Cursor(nodes)
        for node in cursor:
            if isinstance(node, Group):
                self.group(node)
            elif node.kind == "command":
                self.command(node, cursor)
            elif node.kind == "math":
                self.math(node, cursor)
            elif node.kind == "sign":
                self._sign(node, cursor)
            elif node.kind == "text":
                self.write(_LIGATURE.sub(lambda found: _LIGATURES[found[0]], node.text), node)
            else:
                self.space(node)

    def space(self, token: Token) -> None:
        self.write(" " * bool(token.text), token)

    def math(self, token: Token, cursor: Cursor) -> None:
        # Outside prose, `$$` ends one formula and starts the next.
        self.in_math ^= token.text != "$$"

    def group(self, group: Group) -> None:
        cursor = Cursor(group.nodes)
        if name := group.environment:
            cursor.take(commands.TABULARS.get(name) or commands.ENVIRONMENTS.get(name, "o"))
        self.render(list(cursor))

    def _sign(self, token: Token, cursor: Cursor) -> None:
        if token.text in "^_" and (self.in_math or cursor.has_group()):
            self._script(token, cursor.mandatory(), raised=token.text == "^")
        else:
            self.write(" " if token.text in "~&" else token.text, token)

    def _script(self, token: Token, nodes: Sequence[Node], *, raised: bool) -> None:
        before, start = self.text(-_CONTEXT), len(self.pieces)
        self.render(nodes)
        content = self.text(start)
        del self.pieces[start:]
        self.unknown = [index for index in self.unknown if index < start]
        self.write(script(before, content, raised=raised), token)

    def cite(self, token: Token, key: str) -> None:
        naming = token.text in commands.NAMING_CITATIONS
        if token.text == "citeyear":
            return
        if not self.text(-_CONTEXT).strip():
            self.write(citation(key, naming=True) or f"ref. {key}", token)
        elif naming or parse_cell(self.text(-_CONTEXT)).number is None:
            self.write(f" {citation(key, naming=naming)}", token)

    def refer(self, token: Token, labels: list[str]) -> None:
        """Only a whole paper knows what a reference prints."""

    def link(self, token: Token, label: str, content: Sequence[Node]) -> None:
        self.render(content)

    def command(self, token: Token, cursor: Cursor) -> None:
        name = token.text
        if name in commands.SMALLER:
            self._restyled = len(self.pieces)
        if (signature := commands.SIGNATURES.get(name)) is not None:
            was_in_math = self.in_math
            for letter, argument in zip(signature, cursor.take(signature), strict=True):
                if letter == "T":
                    self.in_math = name == "ensuremath" or (was_in_math and not name.startswith(("text", "mbox")))
                    self.render(argument)
                    self.in_math = was_in_math
        elif name in commands.GAPS:
            cursor.take(commands.GAPS[name])
            self.write(" ", token)
        elif name in commands.LINE_BREAKS:
            cursor.take(commands.LINE_BREAKS[name])
            self.write("\n", token)
        elif name in commands.RULES or name in commands.PARTIAL_RULES:
            cursor.take((commands.RULES | commands.PARTIAL_RULES)[name])
        elif name in commands.CITATIONS or name in commands.NAMING_CITATIONS:
            self.cite(token, written(cursor.take("*oom")[-1]))
        elif name in commands.REFERENCES or name in commands.RANGES:
            arguments = cursor.take("*mm" if name in commands.RANGES else "*m")[1:]
            self.refer(token, [label.strip() for each in arguments for label in written(each).split(",")])
        elif name in commands.ACCENTS and (not name.isalpha() or cursor.has_group()):
            letter = cell_text(cursor.mandatory())
            self.write(unicodedata.normalize("NFC", letter + commands.ACCENTS[name]) if letter else name, token)
        elif not self._composed(token, cursor):
            self._symbol(token, cursor)

    def _composed(self, token: Token, cursor: Cursor) -> bool:
        """Render a command that arranges its arguments, if it is one."""
        match token.text:
            case "textsuperscript" | "textsubscript":
                self._script(token, cursor.mandatory(), raised=token.text == "textsuperscript")
            case "frac" | "nicefrac" | "sfrac" | "tfrac" | "dfrac":
                self._joined(cursor.take("mm"), "/", token)
            case "SI" | "qty" | "si" | "unit":
                self._in_unit = True
                self._joined(cursor.take("omm" if token.text in ("SI", "qty") else "om")[1:], " ", token)
                self._in_unit = False
            case "diagbox" | "backslashbox" | "slashbox":
                self.render(cursor.take("omm")[1])
            case "multicolumn":
                self.render(cursor.take("mmm")[-1])
            case "multirow":
                self.render(cursor.take("omomom")[-1])
            case "hyperref":
                label, content = cursor.take("om")
                self.link(token, written(label), content)
            case "ding":
                self.write(_DINGS.get(written(cursor.mandatory()), "•"), token)
            case "xspace":
                after = cursor.peek()
                if not (isinstance(after, Token) and after.kind == "text" and after.text[:1] in ",.'/?;:!-)"):
                    self.write(" ", token)
            case _:
                return False
        return True

    def _joined(self, arguments: Sequence[Sequence[Node]], separator: str, token: Token) -> None:
        for index, argument in enumerate(arguments):
            self.write(separator * bool(index), token)
            self.render(argument)

    def _symbol(self, token: Token, cursor: Cursor) -> None:
        printed = commands.UNITS.get(token.text) if self._in_unit else None
        if (printed := printed or commands.symbol(token.text)) is not None:
            self.write(printed, token)
            self.write(" " * (len(printed) > 2 and cursor.has_gap()), token)
            return
        arguments = []
        while cursor.has_group() and cursor.touches_next() and (argument := cursor.mandatory()):
            arguments.append(argument)
        if not arguments:
            # Most often a system's name, whose definition is in another file.
            self.unknown.append(len(self.pieces))
            self.write(token.text, token)
            self.write(" " * cursor.has_gap(), token)
        elif self.text(-1)[-1:].isdigit() or parse_cell(self.text(-_CONTEXT)).number is not None:
            self.write(" (", token)
            self._joined(arguments, " ", token)
            self.write(")", token)
        else:
            self.wrappers.append((len(self.pieces), token.text))
            self._joined(arguments, " ", token)
            self.write(" " * cursor.upcoming()[:1].isdigit(), token)


def cell_text(nodes: Sequence[Node]) -> str:
    """What a cell or a caption shows. An unknown command stays in view where it leaves the number in doubt."""
    renderer = Renderer()
    renderer.render(nodes)
    text = renderer.text().replace("()", "").strip()
    unknown = set(renderer.unknown)
    known = "".join(piece for index, (piece, _) in enumerate(renderer.pieces) if index not in unknown).strip()
    if _BARE_NUMBER.fullmatch(known) and not (unknown and known[0] == "-" and text[0] != "-" and "." not in known):
        text = known
    if renderer.wrappers and re.match(r"[-+−]?[\d.]+\s+[-+−]?[\d.]", text):
        return f"\\{renderer.wrappers[0][1]} {text}"
    return text


def inline_text(latex: str) -> str:
    """What a snippet shows that stands in another format, where `%` and `&` are themselves.

    >>> inline_text(r"\\textbf{82.4}$_{\\pm 0.3}$ %")
    '82.4 ±0.3 %'
    """
    return cell_text(nest(tokens(Source("A cell", re.sub(r"(?<!\\)[%&]|^~", r"\\\g<0>{}", latex)))))
