import pytest
from django.template import Context, Template

from armybuilder.web.loader import tightened


def drawn(source, **context):
    return Template(tightened(source)).render(Context(context))


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ('<p role="status">\n  <b>Legal</b>\n  Ready\n</p>\n', '<p role="status"><b>Legal</b>\nReady</p>\n'),
        ("See\n<a\n  href='/'\n>\n  this\n</a>\nnow", "See\n<a\nhref='/'\n>this</a>\nnow"),
        ("one\n{% if True %}\n  two\n{% endif %}\nthree", "one\ntwo\nthree"),
        ("<input>\n<br>\n<button>Go</button>", "<input>\n<br>\n<button>Go</button>"),
        ("<p>\n  {{ notes }}\n</p>", "<p>  kept\n  as typed</p>"),
    ],
)
def test_only_spacing_that_a_browser_ignores_is_dropped(source, html):
    assert drawn(source, notes="  kept\n  as typed") == html


def test_what_a_component_is_given_stays_text():
    source = (
        "{% menu typed of=typed %}{% unit typed price=typed %}{{ typed }}{% endunit %}{% endmenu %}"
        "{% tabs typed %}{% tab typed typed current=True %}{% endtabs %}"
    )
    html = drawn(source, typed='"><script>')
    assert html.count("&quot;&gt;&lt;script&gt;") == 8
    assert "<script>" not in html
