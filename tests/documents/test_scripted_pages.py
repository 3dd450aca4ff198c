"""What a browser would show of a page that leans on scripts, read without one."""

import json

import pytest

from gleanery.documents import Document
from gleanery.documents.embedded.scripts import blocks
from gleanery.documents.load_more import lack_of
from gleanery.wrappers.page.text import text_of

LIST = "<ul>" + "".join(f"<li><h3>Lamp {n}</h3><p>€{n}</p></li>" for n in range(10)) + "</ul>"


def page(body):
    return Document("page", f"<!doctype html><body>{body}</body>".encode())


def streaming(rows, cut=30):
    calls = (json.dumps([1, piece]) for piece in (rows[:cut], rows[cut:]))
    return "".join(f"<script>self.__next_f.push({call})</script>" for call in calls)


def test_shadow_roots_are_shown_with_their_slots_filled():
    inner = '<x-b><template shadowrootmode="closed"><p>Price</p><slot></slot></template>{}</x-b>'
    root = (
        '<template shadowrootmode="open"><style>p {}</style><template>unseen</template>'
        f'<h1><slot name="name">none</slot></h1>{inner.format("<slot></slot>")}'
        '<p><slot name="note">No note</slot></p></template>'
    )
    tree = page(f'<x-a>{root}<p>€5</p><b slot="name">Lamp</b></x-a>').tree
    assert text_of(tree.body) == "Lamp\nPrice\n€5\nNo note"
    assert not tree.css("slot, shadow-root, style")


def test_streamed_parts_take_the_place_of_their_fallbacks():
    body = (
        '<main><!--$?--><template id="B:0"></template><p>Loading</p><!--/$--><p>End</p></main>'
        '<div hidden id="S:0"><h1>Lamp</h1><template id="P:1"></template></div>'
        '<div hidden id="S:1"><p>€5</p></div><script>$RS("S:1","P:1");$RC("B:0","S:0")</script>'
    )
    assert text_of(page(body).tree.css_first("main")) == "Lamp\n€5\nEnd"
    assert text_of(page(body).tree.body) == "Lamp\n€5\nEnd"


def test_next_streams_linked_data_and_props():
    linked = json.dumps({"@type": "Recipe", "name": "Щи"}, ensure_ascii=False)
    script = {"type": "application/ld+json", "dangerouslySetInnerHTML": {"__html": "$7"}}
    lamp = {"price": "$$5", "added": "$D2024-03-05", "old": "$undefined", "maker": "$8:0"}
    rows = (
        f'1:I[12,["a.js"],""]\n:HL["a.css"]\n7:T{len(linked.encode()):x},{linked}8:[{{"id":1}}]\n'
        f"5:{json.dumps([['$', 'script', None, script], ['$', '$L1', None, {'lamp': lamp}]])}\n"
    )
    found = {block.name: block.data for block in blocks(page(streaming(rows)))}
    assert found == {
        "ld:Recipe": {"@type": "Recipe", "name": "Щи"},
        "next:lamp": {"price": "$5", "added": "2024-03-05", "old": None, "maker": {"id": 1}},
    }
    both = page(f'<script type="application/ld+json">{linked}</script>{streaming(rows)}')
    assert len(blocks(both, "ld:Recipe")) == 1


def test_references_that_multiply_are_bounded():
    rows = '1:{"a":"$1","b":"$1"}\n2:["$","$L3",null,{"all":"$1"}]\n'
    assert len(json.dumps(blocks(page(streaming(rows)), "next:all")[0].data)) < 10_000_000


@pytest.mark.parametrize(
    "after",
    [
        "<button>Load more</button>",
        "<button>Visa fler</button>",
        '<div class="x"><a href="#"><span>Show 20 more lamps</span></a></div>',
        '<div class="more-link">ПОКАЗАТЬ ЕЩЕ</div>',
        '<input type="button" value="نمايش بيشتر">',
        "<p>Showing <b>1–10</b> of <b>1,200</b></p>",
    ],
)
def test_a_list_that_has_more_says_so(after):
    assert "--render" in lack_of(page(LIST + after), 10)


@pytest.mark.parametrize(
    "body",
    [
        LIST,
        LIST + "<button>Read more</button><button>Buy more</button><h2>Show more</h2>",
        LIST + '<a class="btn" href="/rest">Load more</a>',
        LIST + '<button>Load more</button><a href="?page=2">2</a>',
        LIST + '<div style="display: none"><button>Load more</button></div>',
        LIST + "<p>Showing 10 of 10</p>",
        LIST.replace("</li>", "<button>Show more</button></li>"),
        f"<aside>{LIST}<button>Show more</button></aside>{LIST}",
        f"<p>Our story</p><button>Show more</button>{LIST}",
    ],
    ids=lambda body: body.replace(LIST, "…")[:50],
)
def test_a_whole_list_does_not(body):
    assert lack_of(page(body), 10) is None
