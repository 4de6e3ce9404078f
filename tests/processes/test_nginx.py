"""The manual's nginx example, and the usual mistakes in it, with real nginx and TLS."""

import ssl

import httpx
import pytest

from rig.nginx import make_certificate, nginx
from rig.processes import free_port
from rig.services import NotInstalled, program
from rig.sites import embedded_site
from tests.processes.newcomers import PROSE, play_a_round

HOST = "proxy_set_header Host $http_host;"
PROTO = "proxy_set_header X-Forwarded-Proto $scheme;"
VISITOR = "proxy_set_header X-Forwarded-For $remote_addr;"
UPGRADE = "proxy_set_header Upgrade $http_upgrade;"
BODY = "client_max_body_size 64m;"
FROM_ELSEWHERE = {"proxy_pass": "proxy_bind 127.0.0.2; proxy_pass"}


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    try:
        program("nginx")
        return make_certificate(tmp_path_factory.mktemp("nginx"))
    except NotInstalled as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def port():
    return free_port()


@pytest.fixture(scope="module")
def address(port):
    return f"https://localhost:{port}"


@pytest.fixture(scope="module")
def told(certificate, address):
    """A site that knows its address."""
    with embedded_site({"SITE_URL": address, "SSL_CERT_FILE": str(certificate)}) as site:
        site.wait_until_ready()
        yield site


@pytest.fixture(scope="module")
def untold(certificate):
    with embedded_site({"SSL_CERT_FILE": str(certificate)}) as site:
        yield site


@pytest.fixture
def tls(certificate):
    return ssl.create_default_context(cafile=certificate)


@pytest.fixture
def browser(address, tls):
    with httpx.Client(base_url=address, verify=tls, trust_env=False, follow_redirects=True) as http:
        yield http


def doctor(site, address):
    try:
        return site.run("duelarcane", "doctor", address)
    except RuntimeError as failure:
        return str(failure)


def test_a_round_is_played_through_the_example(certificate, port, address, told, tls):
    with nginx(certificate, port, told.url):
        pushed = play_a_round(address, tls)
        report = told.run("duelarcane", "doctor")

    assert PROSE in str(pushed)
    verdicts = {line.split()[1]: line.split()[0] for line in report.splitlines() if line[0] != " "}
    assert verdicts.pop("Mail:") == "WARN"
    assert verdicts.pop("Disk:") != "FAIL"
    assert verdicts == dict.fromkeys(
        ["Address:", "Proxy:", "Websockets:", "Uploads:", "Scheduler:"], "ok"
    )


@pytest.mark.parametrize(
    ("edits", "line"),
    [
        ({PROTO: ""}, PROTO),
        ({UPGRADE: ""}, UPGRADE),
        ({VISITOR: ""}, VISITOR),
        ({HOST: "proxy_set_header Host $host;"}, HOST),
        (FROM_ELSEWHERE, "FORWARDED_ALLOW_IPS=127.0.0.2"),
    ],
)
def test_a_mistake_is_named_by_the_doctor_and_in_the_log(
    certificate, port, address, told, edits, line
):
    with nginx(certificate, port, told.url, edits):
        assert line in doctor(told, address)

    assert line in told.logs


def test_the_doctor_finds_the_limit_on_uploads(certificate, port, address, told):
    with nginx(certificate, port, told.url, {BODY: ""}):
        assert BODY in doctor(told, address)


def test_a_page_names_the_missing_header_where_it_would_redirect_for_ever(
    certificate, port, told, browser
):
    with nginx(certificate, port, told.url, {PROTO: ""}):
        page = browser.get("/")

    assert (page.status_code, len(page.history)) == (400, 1)
    assert PROTO in page.text


@pytest.mark.parametrize(
    "edits", [{HOST: ""}, {HOST: "proxy_set_header Host $host;"}, FROM_ELSEWHERE, {PROTO: ""}]
)
def test_signing_up_names_the_missing_address(certificate, port, address, untold, browser, edits):
    with nginx(certificate, port, untold.url, edits):
        browser.get("/accounts/signup/")
        form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"], "username": "ada"}
        page = browser.post("/accounts/signup/", data=form, headers={"Origin": address})

    assert page.status_code == 403
    assert f"SITE_URL={address}<" in page.text
    assert "SITE_URL=" in untold.logs


def test_the_doctor_names_the_missing_address(certificate, port, address, untold):
    with nginx(certificate, port, untold.url):
        assert f"SITE_URL={address}\n" in doctor(untold, address)


def test_the_doctor_tells_a_dead_site_from_a_dead_proxy(certificate, port, address, told):
    assert "does not answer" in doctor(told, address)
    with nginx(certificate, port, f"http://127.0.0.1:{free_port()}"):
        assert "answers with status 502" in doctor(told, address)
