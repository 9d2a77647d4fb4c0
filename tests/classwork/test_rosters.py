"""Whose work is whose, which attempt counts, and the notes on ids."""

import pytest
from school import CANVAS, MOODLE, OUT, table, work


@pytest.mark.parametrize(
    "roster",
    [
        "name,id\nAnn Lee,0417\nZoë Wu,0418\nCy Poe,0419\n",
        "Class list,\n\nStudent ID , Full Name\n417, Ann Lee\n418.0,Zoe Wu\n419,Cy Poe\n",
        "Ann Lee\t417\nZoë Wu\t418\nCy Poe\t419\n",
        "Nom;Numéro\nLee, Ann;417\nWu, Zoë;418\nPoe, Cy;419\n",
        "Last Name,First Name,Username,Group\nLee,Ann,#al,1\nWu,Zoë,#0418,1\nPoe,Cy,#cp,2\n",
        "Student,ID,Section\nAnn Lee,417,A\nZoë Wu,418,A\nCy Poe,419,B\n",
        "Ann Lee\n0418\nCy Poe\n",
        "```csv\nname,id\nAnn Lee,0417\nZoë Wu,0418\nCy Poe,0419\n```\n",
    ],
)
def test_a_plain_list(school, roster):
    school.grade({"ann_lee_week3.ipynb": work(), "0418/week3.ipynb": work("wrong")}, roster=roster)
    marks = [(row["score"], row["status"]) for row in table(OUT / "marks.csv")]
    assert marks == [("30", "graded"), ("0", "graded"), ("", "nothing handed in")]
    assert not (OUT / "upload").exists()


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        ("name,id\n", "lists no students"),
        ("name,id\nAnn,7\nBo,007\n", "line 3: 007 is on line 2 too"),
        ("name\nAnn Lee\nAnn Lee\n", "line 3: Ann Lee is on line 2 too"),
        ("name,id\nAnn,1.23457E+11\n", "line 2: a spreadsheet has rounded"),
        (MOODLE.replace("100.00", "Pass"), "no maximum in points"),
        pytest.param("name,id" + "," * 20_000 + "\nAnn,7" * 600, "the limit is", id="too wide"),
    ],
)
def test_a_roster_that_cannot_be_used(school, roster, message):
    assert message in school.grade({"ann.ipynb": work()}, roster=roster, fails=True)
    assert not OUT.exists()


def test_namesakes_are_told_apart_by_their_typed_id_or_not_at_all(school):
    files = {
        "Ann Lee.ipynb": work(),
        "lee-ann.ipynb": work("wrong", typed=" ALEE2"),
        "x.ipynb": work(typed="wli"),
    }
    school.grade(files, roster=CANVAS)
    assert {name: mark for name, mark in school.marks.items() if mark[0]} == {
        "4822": ("0", "graded"),
        "Ann Lee": ("30", "not on roster"),
        "x": ("30", "not on roster"),
    }
    assert "The roster gives the id wli to 李伟." in school.notes["x"]


def test_a_sites_own_number_is_not_taken_for_an_id_on_a_plain_list(school):
    when = "Oct 1, 2025 222 PM/w.ipynb"
    users = ["417-1 - Bo Wu", "501-1 - Ann Lee", "502-1 - Ann Lee", "503-1 - Di Oh"]
    school.grade(
        {f"{user} - {when}": work() for user in users}, roster="Cy Poe,417\nAnn Lee,1\nDi Oh,2"
    )
    statuses = [(row["student"], row["status"]) for row in table(OUT / "marks.csv")]
    assert statuses[:3] == [
        ("Cy Poe", "nothing handed in"),
        ("Ann Lee", "nothing handed in"),
        ("Di Oh", "graded"),
    ]
    assert [status for _, status in statuses[3:]] == ["not on roster"] * 3


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ("ann_4821_99999_w.ipynb", "ann_4821_100000_w.ipynb"),
        (
            "HW_ann_attempt_2025-09-30-23-00-00_z.ipynb",
            "HW_ann_attempt_2025-10-01-01-00-00_a.ipynb",
        ),
        ("1-2 - Ann - Sep 30, 2025 1159 AM/w.ipynb", "1-2 - Ann - Sep 30, 2025 101 PM/w.ipynb"),
    ],
)
def test_the_latest_attempt_counts_though_it_is_worse(school, first, last):
    said = school.grade({first: work(), last: work("wrong")})
    assert list(school.marks.values()) == [("0", "graded")] and "unknown" not in said


def test_an_unknown_order_and_a_damaged_last_attempt_are_pointed_out(school):
    files = {
        "ann/a.ipynb": work(),
        "ann/b.ipynb": work("wrong"),
        "bo_4822_773001_w.ipynb": work(),
        "bo_4822_773002_w.ipynb": b"x",
    }
    said = school.grade(files)
    assert school.marks == {"ann": ("30", "graded"), "4822": ("30", "graded")}
    assert (
        "ann: The order of 2 attempts is unknown" in said and "bo (4822): A later attempt" in said
    )


def test_notes_on_ids_and_numbers_are_for_the_instructor_alone(school):
    files = {
        "leeann_4821_773001_w.ipynb": work(typed="alee", version=1),
        "nunezzoe_4823_773003_w.ipynb": work(typed="ALee", version=1),
        "li_4824_773004_w.ipynb": work(
            "wrong", typed="20420", version=2, fits=(1, 9), telling=True
        ),
    }
    school.grade(files, roster=CANVAS)
    assert school.notes == {
        "4821": "The id alee is also in the work of Núñez, Zoë (4823).",
        "4823": "The id ALee is also in the work of Lee, Ann (4821). "
        "The roster gives the id ALee to Lee, Ann.",
        "4824": "The answer to risk fits the numbers given to Lee, Ann (4821); Núñez, Zoë (4823).",
    }
    assert [row["look"] for row in table(OUT / "gradebook.csv")] == ["yes"] * 3
    assert "Ann" not in school.page("4823").read_text("utf-8") + school.page("4824").read_text(
        "utf-8"
    )
