"""What LaTeX's and common packages' commands take and print."""

import re
from functools import cache

from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

# A signature has a letter for each argument: `*` an optional star, `o` one in square brackets, `p` one in round
# brackets, `m` a mandatory one that is not printed, `T` one that is, and `d` a bare length such as `-2pt`.
_SIGNATURES = {
    "": """bf it em rm sf tt sc sl bfseries itshape mdseries upshape scshape slshape rmfamily sffamily ttfamily
        normalfont boldmath unboldmath tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge
        centering raggedright raggedleft arraybackslash noindent indent relax protect strut mathstrut selectfont
        displaystyle textstyle scriptstyle scriptscriptstyle left right big Big bigl bigr Bigl Bigr bigg Bigg limits
        nolimits ignorespaces unskip leavevmode null nobreak allowbreak maketitle newpage clearpage cleardoublepage
        smallskip medskip bigskip vfill makeatletter makeatother begingroup endgroup bgroup egroup global long
        expandafter noexpand robustify sloppy FloatBarrier tableofcontents morecmidrules linewidth textwidth
        columnwidth baselineskip cal ! / - @""",
    "T": """textbf textit textsc texttt textsf textrm textsl textup textmd textnormal text emph underline uline uuline
        uwave dashuline dotuline ul hl mathbf mathit mathrm mathsf mathtt mathcal mathbb mathfrak mathscr mathnormal
        bm pmb boldsymbol mbox hbox vbox fbox boxed ensuremath operatorname mathord mathbin mathrel mathop llap rlap
        clap mathllap mathrlap mathclap overline hat widehat bar tilde widetilde vec dot centerline textcircled
        MakeUppercase MakeLowercase uppercase lowercase enquote nolinkurl path""",
    "oT": "smash shortstack num numprint tablenum added",
    "ooT": "makebox framebox",
    "*oT": "makecell thead rothead",
    "omT": "textcolor colorbox rotatebox",
    "mT": "adjustbox contour hyperlink hypertarget foreignlanguage",
    "ommT": "fcolorbox",
    "*mmT": "resizebox",
    "moT": "scalebox",
    "mooT": "raisebox",
    "ooomT": "parbox",
    "Tm": "texorpdfstring",
    "oTm": "replaced",
    "o": "footnotemark linebreak nolinebreak pagebreak nopagebreak addlinespace",
    "m": """phantom hphantom vphantom label tnote index noalign sout st cancel thanks nocite bibliography
        bibliographystyle pagestyle thispagestyle fontfamily fontseries fontshape sisetup hypersetup graphicspath
        stepcounter refstepcounter SetRow rowstyle RowStyle usetikzlibrary keywords date Description input""",
    "om": """color cellcolor arrayrulecolor footnote footnotetext tablefootnote todo marginpar deleted captionsetup
        documentclass usepackage title author rowfont""",
    "omoo": "rowcolor columncolor",
    "*om": "includegraphics",
    "*m": "vspace",
    "mm": "setlength addtolength setcounter addtocounter fontsize",
    "omm": "rule colorlet",
    "ommm": "definecolor rowcolors",
    "mom": "newcolumntype",
    "d": "kern mkern vskip tabcolsep arraycolsep arrayrulewidth extrarowheight looseness",
}
SIGNATURES = {name: signature for signature, names in _SIGNATURES.items() for name in names.split()}

GAPS = {
    **dict.fromkeys(["quad", "qquad", "enspace", "enskip", "hfill", "hfil", "space", ";", ":", ">", " "], ""),
    **dict.fromkeys(["\n", "\r", "\t", "nobreakspace"], ""),
    **{"hspace": "*m", "hskip": "d"},
}
"""Commands that print a space."""
RULES = {
    **dict.fromkeys(["toprule", "midrule", "bottomrule", "hline", "hdashline", "Hline"], "o"),
    **{"Xhline": "m", "specialrule": "mmm", "hlineB": "m", "thickhline": "", "shline": ""},
}
"""Rules across the whole table."""
PARTIAL_RULES = {"cmidrule": "opm", "cline": "m", "cdashline": "mo", "hhline": "m", "Xcline": "mm"}
LINE_BREAKS = {"\\": "*o", "tabularnewline": "o", "cr": "", "newline": "", "par": ""}
HEADINGS = {"part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph"}
REFERENCES = {"ref", "cref", "Cref", "autoref", "Autoref", "vref", "Vref", "eqref", "subref", "labelcref", "pageref"}
RANGES = {"crefrange", "Crefrange"}
CITATIONS = {"cite", "citep", "citealp", "parencite", "autocite", "shortcite", "citeyear", "citeyearpar", "footcite"}
NAMING_CITATIONS = {"citet", "Citet", "newcite", "textcite", "Textcite", "citealt", "citeauthor", "citeA"}
TABULARS = {
    **dict.fromkeys(["tabular", "array", "longtable", "longtable*", "supertabular", "xtabular", "tabu"], "om"),
    **dict.fromkeys(["tblr", "longtblr", "talltblr", "booktabs"], "om"),
    **dict.fromkeys(["tabular*", "tabularx", "tabulary", "xltabular"], "mom"),
    **{"NiceTabular": "omo", "NiceTabular*": "momo", "NiceTabularX": "momo", "deluxetable": "m", "deluxetable*": "m"},
}
"""Environments of rows and cells. The last mandatory argument describes the columns."""
ENVIRONMENTS = {
    **{"minipage": "ooom", "adjustbox": "m", "turn": "m", "rotate": "m", "spacing": "m", "multicols": "m"},
    **{"subtable": "om", "subfigure": "om", "wraptable": "omom", "wrapfigure": "omom"},
}
"""The arguments of other environments, where they are more than one optional one."""

FIXED = {
    *SIGNATURES, *GAPS, *RULES, *PARTIAL_RULES, *LINE_BREAKS, *HEADINGS, *REFERENCES, *CITATIONS, *NAMING_CITATIONS,
    "caption", "multicolumn", "multirow", "item", "xspace", "textsuperscript", "textsubscript", "appendix",
} - {"st", "hl", "ul", "num", "path", "cal", "text", "bar", "vec", "dot", "added", "deleted"}  # fmt: skip
"""Commands whose meaning is kept when a document or its style redefines their look."""

ACCENTS = {"'": "\u0301", "`": "\u0300", '"': "\u0308", "^": "\u0302", "~": "\u0303", "=": "\u0304", ".": "\u0307"}
ACCENTS |= {"c": "\u0327", "v": "\u030c", "u": "\u0306", "H": "\u030b", "k": "\u0328", "r": "\u030a"}

_SYMBOLS = {
    **dict.fromkeys(["checkmark", "cmark", "Checkmark", "CheckmarkBold", "faCheck", "surd"], "✓"),
    **dict.fromkeys(["xmark", "XSolidBrush", "XSolid", "faTimes"], "✗"),
    **dict.fromkeys([",", "thinspace"], "\u2009"),
    **dict.fromkeys(["textminus", "minus"], "−"),
    **dict.fromkeys(["dag", "dagger", "textdagger"], "†"),
    **dict.fromkeys(["ddag", "ddagger", "textdaggerdbl"], "‡"),
    **dict.fromkeys(["sim", "textasciitilde", "texttildelow"], "∼"),
    **{name: name for name in ("%", "&", "#", "_", "$", "{", "}", "log", "max", "min", "exp", "LaTeX", "TeX")},
    **{"ast": "*", "star": "⋆", "S": "§", "P": "¶", "cdot": "·", "circ": "°", "textpm": "±", "prime": "′", "|": "|"},
    **{"textless": "<", "textgreater": ">", "textbar": "|", "slash": "/", "textunderscore": "_", "to": "→"},
    **{"le": "≤", "ge": "≥", "textuparrow": "↑", "textdownarrow": "↓", "Uparrow": "↑", "Downarrow": "↓"},
    **{"eg": "e.g.", "ie": "i.e.", "etal": "et al.", "vs": "vs.", "etc": "etc.", "tablename": "Table"},
    **{"i": "i", "j": "j", "triangle": "Δ", "bigtriangleup": "Δ", "vartriangle": "Δ", "epsilon": "ε"},
}
UNITS = {
    **{"percent": "%", "second": "s", "minute": "min", "hour": "h", "day": "d", "byte": "B", "per": "/"},
    **{"nano": "n", "micro": "µ", "milli": "m", "kilo": "k", "mega": "M", "giga": "G", "tera": "T"},
    **{"kibi": "Ki", "mebi": "Mi", "gibi": "Gi", "watt": "W", "joule": "J", "hertz": "Hz", "decibel": "dB"},
}
"""siunitx's, which mean this only where it expects a unit."""
SMALLER = {"tiny", "scriptsize", "footnotesize", "small", "scriptstyle", "scalebox", "color", "textcolor"}
"""What sets a second number apart from the one just before it."""
_KNOWN = get_default_latex_context_db()


@cache
def _converted(name: str) -> str:
    return str(LatexNodes2Text().latex_to_text(f"\\{name}")).strip()


def symbol(name: str) -> str | None:
    """What a command without arguments prints, if it is known.

    >>> symbol("alpha"), symbol("ours")
    ('α', None)
    """
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    if (
        (variant := re.fullmatch("(?:up|Up|var|text)([A-Za-z]{2,7})", name))
        and (letter := symbol(variant[1]))
        and letter.isalpha()
    ):
        return letter
    known = _KNOWN.get_macro_spec(name)
    printed = known and known.simplify_repl
    return _converted(name) if isinstance(printed, str) and "%" not in printed else None


def is_known(name: str) -> bool:
    return name in FIXED or symbol(name) is not None
