import json

from support.servers import say, socket_to


def test_a_mark_is_the_seats_own(referee, ann):
    ann.post("read", json={"event": ann.get("events").json()["cursor"]}).raise_for_status()
    say(referee, "Hello")
    assert ann.get("unread").json()["recap"] == ["1 post from Referee"]
    assert referee.get("unread?as=Ann").status_code == 403
    assert referee.post("read?as=Ann", json={"event": ""}).status_code == 403
    assert {ann.post("read", json=body).status_code for body in ({}, {"event": 1}, {"event": "x"})} == {400}


def test_a_search_answers_a_program_and_a_page(referee, ann):
    say(referee, "The <b>key</b> is *here*")
    say(referee, "/gr d6 # key")
    reply = ann.get("search", params={"q": "key"}).json()
    assert [event["lines"][0]["text"] for event in reply["events"]] == ["The <b>key</b> is *here*"]
    assert reply["cursor"] is None
    page = ann.get(str(ann.base_url).replace("/api", "") + "search?q=key").text
    assert "The &lt;b&gt;key&lt;/b&gt; is <em>here</em>" in page
    assert {ann.get(f"search?{query}").status_code for query in ("", "q=a&before=x", "around=x")} == {400}


def test_a_page_is_told_who_is_looking_and_the_log_is_not(referee, ann):
    def look(socket, looking):
        socket.send(json.dumps({"parts": [], "looking": looking}))

    def here(socket):
        while "here" not in (news := json.loads(socket.recv(15))):
            pass
        return news["here"]

    before = referee.get("events").json()
    with socket_to(referee, "?format=html") as laptop:
        look(laptop, True)
        assert here(laptop) == ["Referee"]
        with socket_to(ann, "?format=html") as phone:
            for looking, names in (
                (True, ["Ann", "Referee"]),
                (False, ["Referee"]),
                (True, ["Ann", "Referee"]),
            ):
                look(phone, looking)
                assert here(laptop) == names
        assert here(laptop) == ["Referee"]
    assert referee.get("events").json() == before
