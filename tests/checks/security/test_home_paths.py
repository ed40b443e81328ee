import pytest

from tests.support import SKILL, assert_clean, assert_finds, skill


@pytest.mark.parametrize(
    "text",
    [
        "Open `«/Users/qzhang»/notes.md`.",
        "cd «/home/qzhang»",
        "file://«/home/zoë»/a.html",
        "«C:\\Users\\QZhang»\\Desktop",
        '"«c:\\\\users\\\\q.zhang»\\\\x"',
        "/mnt/c«/Users/qzhang»/x",
        "${DIR:-«/home/qzhang»/data}",
    ],
)
def test_finds_a_persons_home(text):
    assert_finds("home-path", {SKILL: skill(), "skills/demo/notes.txt": text}, "warning")


@pytest.mark.parametrize(
    "text",
    [
        "/Users/you/x /Users/yourname/x /home/user/x /Users/USERNAME/x /Users/jane.doe/x /Users/Shared/x",
        "/Users/<name>/x /home/$USER/x /home/{account}/x /Users/.../x C:\\Users\\%USERNAME%\\x",
        "/home/runner/work /home/node/.cache /home/ubuntu/x /home/linuxbrew/.linuxbrew /home/weights/x /home/vllm/x",
        "https://example.com/home/qzhang/x src/home/widgets/a.ts ./home/widgets/a.ts",
        'GET /Users/qzhang/groups <a href="/home/news/today"> and the /home/news page',
    ],
)
def test_stays_silent(text):
    assert_clean("home-path", skill(body=text))


def test_one_finding_for_each_account():
    found = assert_finds("home-path", skill(body="«/home/qzhang»/a /home/qzhang/b «/home/wli»/c /home/qzhang/d\n"))
    assert len(found.related) == 2


@pytest.mark.parametrize("path", ["C:/Users/Pictures/cat.png", "/Users/dave/a.doc", "/home/db2inst1/ca.pem"])
def test_a_standard_folder_or_account_is_no_person(path):
    assert_clean("home-path", skill(body=f"Open `{path}`.\n"))
