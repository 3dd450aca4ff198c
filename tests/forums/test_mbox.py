import mailbox
from contextlib import closing
from email import message_from_binary_file, policy
from urllib.parse import unquote

from gleanery import Record, load_ontology
from gleanery.export import write_records
from tests import commands
from tests.forums.markup import PROSILVER, page, post, save


def test_a_thread_is_a_conversation_in_a_mail_reader(tmp_path):
    odd = post(2, author='Иван "Bcc: a@b.example" <x>', body="<p>Hm.</p><p>From here on, no.</p>")
    save(tmp_path, thread=page(PROSILVER, [1, odd, 3], title="Зимние шины =?utf-8?q?=0ABcc:x?="))
    done = commands.run("extract", "forum", tmp_path / "thread.html", "-o", tmp_path / "posts.mbox")
    assert done.returncode == 0, done.stderr
    box = mailbox.mbox(
        tmp_path / "posts.mbox", lambda file: message_from_binary_file(file, policy=policy.default)
    )
    topic, reply, last = box
    box.close()
    assert topic["Subject"].startswith("Зимние шины")
    assert reply["In-Reply-To"] == last["In-Reply-To"] == topic["Message-ID"]
    assert reply["Message-ID"] != last["Message-ID"]
    assert (reply["Bcc"], len(reply["From"].addresses)) == (None, 1)
    assert reply["From"].addresses[0].display_name.startswith("Иван")
    assert reply["Date"].datetime.isoformat() == "2021-03-01T02:15:00"
    assert reply.get_content() == "Hm.\nFrom here on, no.\n"


def test_other_records_are_refused(tmp_path):
    save(tmp_path, thread=page(PROSILVER, [1, 2]))
    done = commands.run("extract", "listing", tmp_path / "thread.html", "--format", "mbox")
    assert (done.returncode, "forum posts only" in done.stderr) == (2, True)


def test_a_long_link_stays_a_link(tmp_path):
    link = f"https://spokes.example/{'winter-' * 200}шины#post-1"
    record = Record({"@type": "Post", "link": link, "body": "Studs."}, {})
    write_records([record], load_ontology("forum"), output=tmp_path / "posts.mbox")
    with closing(mailbox.mbox(tmp_path / "posts.mbox")) as box:
        assert unquote("".join(box[0]["Archived-At"].split())) == f"<{link}>"
    assert max(map(len, (tmp_path / "posts.mbox").read_bytes().splitlines())) < 998
