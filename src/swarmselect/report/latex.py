"""Plain text as LaTeX, and a document that compiles with pdfLaTeX, XeLaTeX and LuaLaTeX."""

import re
import unicodedata

from swarmselect.report.fonts import family_for

_SPECIAL = {
    **{character: "\\" + character for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "[": "{[}",  # after \\, it would begin an optional argument
    "--": "-{}-",
    "|": "$|$",
    "<": "$<$",
    ">": "$>$",
    "†": r"\dag{}",
    "‡": r"\ddag{}",
    "×": r"$\times$",
    "−": "$-$",
    "±": r"$\pm$",
    "χ²": r"$\chi^2$",
}
_GREEK = {letter: f"$\\{unicodedata.name(letter).split()[-1].lower()}$" for letter in "αβγδεζηθικμνξπρστυφχψω"}
_GREEK["λ"] = r"$\lambda$"  # Unicode spells it lamda
_LONE_GREEK = rf"(?<![Ͱ-Ͽ])[{''.join(_GREEK)}](?![Ͱ-Ͽ])"
_ESCAPED = re.compile("|".join([*map(re.escape, _SPECIAL), _LONE_GREEK]))

# The characters that the main font lacks under some engine. Spaces between them belong to their run.
_FOREIGN = r"(?:[^\n -~¡-¬®-ž–—‘’“”…]|[ĦħĸĿŀŉŦŧ])"
_FOREIGN_RUN = re.compile(rf"{_FOREIGN}+(?: {_FOREIGN}+)*")
_SHAPED_SCRIPTS = (
    "Arabic",
    "Bengali",
    "Devanagari",
    "Gujarati",
    "Gurmukhi",
    "Hebrew",
    "Kannada",
    "Khmer",
    "Lao",
    "Malayalam",
    "Myanmar",
    "Sinhala",
    "Tamil",
    "Telugu",
    "Thai",
    "Tibetan",
)

PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{array,booktabs,float,graphicx,iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
\else
  \usepackage{fontspec}
\fi
\raggedbottom
\emergencystretch=4em
"""
FOREIGN_PREAMBLE = r"""% \foreign{font}{options}{text} sets text in another script.
% That takes XeLaTeX or LuaLaTeX, and the font.
\newcommand{\missingscript}{[?]\PackageWarning{section}{A name needs XeLaTeX or LuaLaTeX, and a font for its script}}
\ifPDFTeX
  \DeclareRobustCommand{\foreign}[3]{\missingscript}
  \DeclareRobustCommand{\righttoleft}[1]{#1}
\else
  \ifXeTeX
    \TeXXeTstate=1
    \XeTeXlinebreaklocale "zh"
    \DeclareRobustCommand{\righttoleft}[1]{\leavevmode\beginR#1\endR}
  \else
    \defaultfontfeatures{Renderer=HarfBuzz}
    \DeclareRobustCommand{\righttoleft}[1]{\leavevmode{\textdir TRT#1}}
  \fi
  \DeclareRobustCommand{\foreign}[3]{\IfFontExistsTF{#1}{{\fontspec{#1}[#2]#3}}{\missingscript}}
\fi
"""


def escape(text: str) -> str:
    printable = "".join(
        c for c in unicodedata.normalize("NFC", " ".join(text.split())) if unicodedata.category(c) != "Cc"
    )
    return _ESCAPED.sub(lambda match: (_SPECIAL | _GREEK)[match[0]], printable)


def has_other_scripts(latex: str) -> bool:
    return bool(_FOREIGN_RUN.search(latex))


def whole_document(body: str) -> str:
    preamble = PREAMBLE
    if has_other_scripts(body):
        preamble = "% !TEX program = xelatex\n" + PREAMBLE + FOREIGN_PREAMBLE
        body = _FOREIGN_RUN.sub(lambda match: _in_its_font(match[0]), body)
    return f"{preamble}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


def _in_its_font(run: str) -> str:
    family = family_for(run)
    if family is None and len(run) > 1:  # it may be in several scripts
        return "".join(character if character == " " else _in_its_font(character) for character in run)
    script = unicodedata.name(run[0], "unnamed").split()[0].title()
    options = f"Script={script}" if script in _SHAPED_SCRIPTS else ""
    text = rf"\foreign{{{family or 'Noto Sans ' + script}}}{{{options}}}{{{run}}}"
    return rf"\righttoleft{{{text}}}" if unicodedata.bidirectional(run[0]) in ("R", "AL") else text
