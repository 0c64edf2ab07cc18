"""Seeded random TeX, of the kinds that people type in Jupyter."""

import random
import re

LETTERS = re.findall(
    r"\S+", r"a b p x S r \alpha \beta \epsilon \varepsilon \phi \Delta \infty \ell \partial"
)
SIGNS = re.findall(r"\S+", r"+ - = < \le \ne \cdot \times \pm / , : \mid \in \to \simeq \iff \not= \not\in *")
SPACES = [r"\,", r"\;", r"\!", r"\quad ", r"\ ", "~", " % a remark - 1\n", r"\hspace{1em}"]
SHAPES = r"""
    \frac{A}{B} ¦ \dfrac{A}{B} ¦ \tfrac12 L ¦ \frac L2 ¦ {A \over B} ¦ {A \choose B} ¦ {A \atop B} ¦
    \binom{A}{B} ¦ \sqrt{A} ¦ \sqrt[{B}]{A} ¦ \sqrt2 L ¦ L^{A} ¦ L_{A} ¦ L_{A}^{B} ¦ L^{A}_{B} ¦ L^12 ¦
    L_LL ¦ {L^{A}}^{B} ¦ {A}^2 ¦ (A)^{B} ¦ L' ¦ L''_{A} ¦ L'^{A} ¦ L_1' ¦ {}^{A}L ¦ \left(A\right) ¦
    \left[A\right)^{B} ¦ \left.A\right|_{B} ¦ \left\{A\middle|B\right\} ¦ \left\langle A\right\rangle ¦
    |A| ¦ \|A\| ¦ \{A\} ¦ \bigl(A\Bigr] ¦ \lfloor A\rfloor ¦ \sum_{A}^{B} L ¦ \prod\nolimits_{A} L ¦
    \int_{A}^{B} L\,dx ¦ \int\limits_{A} L ¦ \lim_{A} L ¦ \max_{A} L ¦ \sin L ¦ \log_2(A) ¦
    \exp\left(A\right) ¦ \operatorname{EV}(A) ¦ \operatorname*{argmax}_{A} L ¦ \mathrm{EV}_{A} ¦
    {\rm EV}_{\bf K} ¦ \mathbf{x1} ¦ \mathbb{R} ¦ \mathcal{AB} ¦ \mathfrak g ¦ \mathsf{a} ¦
    \boldsymbol{\beta} ¦ \text{if $A$ is} ¦ \text{50\% off} ¦ \textbf{pot} ¦ \mbox{勝率} ¦ \hat L ¦
    \bar{L}^2 ¦ \vec L ¦ \tilde{L}_{A} ¦ \dot L ¦ \overline{A} ¦ \underline{A} ¦ \overbrace{A}^{B} ¦
    \underbrace{A}_{B} ¦ L\overset{A}{=}L ¦ \underset{A}{\min} ¦ L\xrightarrow{A}L ¦ \cancel{A} ¦
    \bcancel{A} ¦ \boxed{A} ¦ {\color{red} A} ¦ \textcolor{blue}{A} ¦ {\displaystyle A} ¦ \phantom{A} ¦
    L \bmod 2 ¦ L \pmod{B} ¦ 1{,}326 ¦ 0.25 ¦ 50\% ¦ \$5 ¦ n! ¦ \ldots ¦ \cdots ¦
    \begin{pmatrix}A & B \\ 1 & L\end{pmatrix} ¦ \begin{bmatrix}A \\[2pt] B\\ \end{bmatrix} ¦
    \begin{vmatrix}A & B\end{vmatrix} ¦ \begin{cases}A & \text{if } B \\ 0 & L\end{cases} ¦
    \begin{array}{c|lr} & C & F \\ \hline L & A & B \end{array} ¦
    \begin{aligned}A &= B \\ &< L\end{aligned} ¦ \sum_{\substack{A \\ B}} L ¦
    \newcommand{\half}[1]{\frac{#1}{2}}\half{A} ¦ \def\both#1#2{#2 + #1}\both{A}L ¦
    \newcommand{\at}[2][0]{L_{#1}^{#2}}\at{A}\at[1]{B} ¦ \DeclareMathOperator{\Var}{Var}\Var L
"""
WHOLES = r"""
    A ¦ A ¦ A ¦ A ¦ A \over B ¦ \begin{align*}A &= B \\ &= L\end{align*} ¦
    \begin{gather*}A \\ B\end{gather*} ¦ \begin{eqnarray*}A &=& B \\ L &<& 1\end{eqnarray*} ¦
    \begin{equation*}A\end{equation*} ¦ L + \color{red} A
"""
"""A and B stand for any formula, and L for a letter."""


def random_formula(seed):
    rng = random.Random(seed)

    def filled(shape, depth):
        def part(found):
            return f" {rng.choice(LETTERS)} " if found[0] == "L" else row(depth - 1)

        return re.sub(r"(?<![\\a-zA-Z])(?<!mathcal\{)[AB](?![a-zA-Z])|(?<!\\)L", part, shape.strip())

    def row(depth):
        terms = [
            filled(rng.choice(SHAPES.split("¦")), depth) if depth > 0 else rng.choice([*LETTERS, "2", "17"])
            for _ in range(rng.randint(1, 2))
        ]
        return f" {rng.choice(SIGNS)} {rng.choice(SPACES) * (rng.random() < 0.2)}".join(terms)

    return filled(rng.choice(WHOLES.split("¦")), 3)
