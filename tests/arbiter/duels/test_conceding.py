from django.urls import reverse

from tests.cast import api_of, client_of, duel_between, member
from tests.racing import at_once


def concede(api, duel):
    return api.post(reverse("api:concede", args=[duel.address]))


def test_a_repeated_concession_gets_the_first_answer(duel, ada):
    api = api_of(ada)

    first, again = concede(api, duel), concede(api, duel)

    assert (again.status_code, again.json()) == (200, first.json())
    assert duel.steps.count() == 2


def test_it_is_the_same_while_the_others_fight_on(chronicle, ada, bram):
    duel, api = duel_between(chronicle, ada, bram, member(chronicle, "cy")), api_of(ada)

    assert [concede(api, duel).status_code for _ in range(2)] == [200, 200]
    assert duel.steps.count() == 2


def test_the_page_shows_no_error_for_a_repeat(duel, ada):
    client, address = client_of(ada), reverse("duels:concede", args=[duel.address])
    client.post(address)

    assert not list(client.post(address, follow=True).context["messages"])


def test_of_two_who_concede_at_once_the_later_is_too_late(transactional_db, duel, ada, bram):
    apis = [api_of(ada), api_of(bram)]

    answers = at_once(*(lambda api=api: concede(api, duel) for api in apis))

    assert sorted(answer.status_code for answer in answers) == [200, 409]
