"""Tokens nested by their braces and environments, and reading a command's arguments from them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from numnlg import limits
from numnlg.errors import InputError
from numnlg.tables.latex.tokens import Token

_LONGEST_OPTION = 200


@dataclass
class Group:
    """What is between braces, or inside an environment."""

    opening: Token
    nodes: list["Node"] = field(default_factory=list)

    @property
    def environment(self) -> str:
        return self.opening.text if self.opening.kind == "begin" else ""


Node = Token | Group


def nest(tokens: Iterable[Token]) -> list[Node]:
    """The end of an environment closes any braces left open in it, and a closing that nothing opened is dropped."""
    top: list[Node] = []
    opened: list[Group] = []
    for token in tokens:
        nodes = opened[-1].nodes if opened else top
        if token.kind in ("{", "begin"):
            opened.append(Group(token))
            nodes.append(opened[-1])
            if len(opened) > limits.LATEX_NESTING.most:
                raise InputError(limits.LATEX_NESTING.refusal(f"{token.place}: the document"))
        elif token.kind == "}":
            if opened and not opened[-1].environment:
                opened.pop()
        elif token.kind == "end":
            depths = [depth for depth, group in enumerate(opened) if group.environment == token.text]
            del opened[depths[-1] if depths else len(opened) :]
        else:
            nodes.append(token)
    return top


def is_command(node: Node | None, *names: str) -> bool:
    return isinstance(node, Token) and node.kind == "command" and node.text in names


def written(nodes: Sequence[Node]) -> str:
    """The characters of a label, a key or a count."""
    return "".join(
        written(node.nodes) if isinstance(node, Group) else node.text * (node.kind != "command" or node.text == "_")
        for node in nodes
    ).strip()


class Cursor:
    """Goes through some nodes once. Arguments that are taken are not met again."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self._rest = list(reversed(nodes))

    def __iter__(self) -> Iterator[Node]:
        while self._rest:
            yield self._rest.pop()

    def peek(self) -> Node | None:
        """The next node that is no space."""
        return next((node for node in reversed(self._rest) if isinstance(node, Group) or node.kind != "space"), None)

    def _pop(self) -> Node:
        while not isinstance(node := self._rest.pop(), Group) and node.kind == "space":
            pass
        return node

    def _next_is(self, text: str) -> bool:
        return isinstance(node := self.peek(), Token) and node.kind == "text" and node.text == text

    def has_group(self) -> bool:
        return isinstance(node := self.peek(), Group) and not node.environment

    def touches_next(self) -> bool:
        return bool(self._rest) and self._rest[-1] is self.peek()

    def has_gap(self) -> bool:
        return bool(self._rest) and not self.touches_next()

    def upcoming(self) -> str:
        """The characters of the next few tokens."""
        return "".join(node.text if isinstance(node, Token) else "{" for node in self._rest[:-6:-1])

    def optional(self, brackets: str = "[]") -> list[Node]:
        if not self._next_is(brackets[0]):
            return []
        for at in range(len(self._rest) - 1, max(-1, len(self._rest) - _LONGEST_OPTION), -1):
            if isinstance(node := self._rest[at], Token) and node.kind == "text" and node.text == brackets[1]:
                self._pop()
                taken = self._rest[:at:-1]
                del self._rest[at:]
                return taken
        return []

    def mandatory(self) -> list[Node]:
        if self.peek() is None:
            return []
        node = self._pop()
        if isinstance(node, Group):
            return [node] if node.environment else node.nodes
        if node.kind == "text" and len(node.text) > 1:
            node, rest = node.split(1)
            self._rest.append(rest)
        return [node]

    def _length(self) -> list[Node]:
        node = self.peek()
        return (
            [self._pop()]
            if isinstance(node, Token) and node.kind == "text" and node.text[:1] in "=+-.0123456789"
            else []
        )

    def take(self, signature: str) -> list[list[Node]]:
        """An argument for each letter of a signature, as in `commands.SIGNATURES`."""
        taken = []
        for letter in signature:
            if letter == "*":
                taken.append([self._pop()] if self._next_is("*") else [])
            elif letter in "op":
                taken.append(self.optional("[]" if letter == "o" else "()"))
            else:
                taken.append(self._length() if letter == "d" else self.mandatory())
        return taken
