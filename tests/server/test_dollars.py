"""Which dollars MathJax is left to find on a served page."""

import pytest
from bs4 import BeautifulSoup

from clinicplay.server.dollars import markdown_html, with_sums_as_text


def read(html):
    """The words, with £ for each dollar that MathJax is kept from."""
    soup = BeautifulSoup(html, "html.parser")
    for dollar in soup.select(".mathjax_ignore"):
        dollar.string = "£"
    return soup.text.strip().removesuffix("¶")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Pays $8 and *later* $32", "Pays £8 and later £32"),
        (r"Pays \$8 and \$32, or \$x\$", "Pays £8 and £32, or £x£"),
        (r"Pays \\$8 and \\$32", "Pays £8 and £32"),
        ("$8/$12, **$20**-$32", "£8/£12, £20-£32"),
        ("8$ or 32$", "8£ or 32£"),
        ("$8-$32, 8$", "£8-£32, 8£"),
        ("8$-32$, or $5 (in US$)", "8£-32£, or £5 (in US£)"),
        (
            r"$2 + 2$, $1 - p$, $1/2$, $2x$, 10$^3$ and 2$\times$",
            r"$2 + 2$, $1 - p$, $1/2$, $2x$, 10$^3$ and 2$\times$",
        ),
        ("# From $8 to $9", "From £8 to £9"),
        (r"$8 is $f \times b$, and $2x_1 + y_1$ is $9", r"£8 is $f \times b$, and $2x_1 + y_1$ is £9"),
        ("$ x^2 $ and $$ 1 + 1 $$", "$ x^2 $ and $$ 1 + 1 $$"),
        ("$8 for `a$`", "£8 for a$"),
        ('<div title="$1">$8 or $9 is $x$</div>', "£8 or £9 is $x$"),
    ],
)
def test_sums_stay_text_and_formulas_stay_formulas(source, expected):
    assert read(markdown_html(source)) == expected


def test_so_too_in_a_cells_html():
    assert read(with_sums_as_text("<p>&lt;b&gt; $8 or $9 is $x$</p><code>$1</code>")) == "<b> £8 or £9 is $x$$1"
