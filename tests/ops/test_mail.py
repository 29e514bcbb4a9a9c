"""Feedback by mail, through a real SMTP server on loopback."""

import email.policy
import ssl
from io import StringIO

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.management import CommandError, call_command

from gin_site.feedback.models import Message
from tests.programs import free_port

pytestmark = [
    pytest.mark.django_db,
    # aiosmtpd warns about its own login code, and does not recognise implicit TLS as encrypted.
    pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH"),
]

# This is a loopback address too, but the site treats it as another machine.
ELSEWHERE = "127.0.0.2"
LOGIN = "me%40example.com:p%40ss%24%26"


class Mailbox:
    reply = "250 OK"

    def __init__(self):
        self.mails, self.logins, self.encrypted = [], [], []

    def check_login(self, server, session, envelope, mechanism, login):
        self.logins.append(tuple(login))
        return AuthResult(success=login.password == b"p@ss$&", handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address.startswith("nobody"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        self.encrypted.append(bool(server.transport.get_extra_info("ssl_object")))
        return self.reply


@pytest.fixture
def serve(monkeypatch, tmp_path):
    """Return a function that starts an SMTP server and points GIN_SMTP_URL at it.

    One feedback message is waiting to be mailed.
    """
    servers, authority = [], trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.setenv("GIN_MAIL_TO", "owner@example.com")
    monkeypatch.delenv("GIN_MAIL_FROM", raising=False)
    Message.objects.create(text="Hello")

    def serve(url="smtp://127.0.0.1", encryption=None, certified=ELSEWHERE):
        mailbox, context = Mailbox(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(certified).configure_cert(context)
        options = {
            None: {},
            "STARTTLS": {"tls_context": context, "auth_required": True},
            "TLS": {"ssl_context": context, "auth_require_tls": False},
        }[encryption]
        host = ELSEWHERE if url.endswith(ELSEWHERE) else "127.0.0.1"
        server = Controller(
            mailbox, host, free_port(), authenticator=mailbox.check_login, **options
        )
        server.start()
        servers.append(server)
        mailbox.address = f"{host}:{server.port}"
        monkeypatch.setenv("GIN_SMTP_URL", f"{url}:{server.port}")
        return mailbox

    yield serve
    for server in servers:
        server.stop()


def send():
    output = StringIO()
    call_command("feedback", "--mail", stdout=output)
    return output.getvalue()


def failure():
    with pytest.raises(CommandError) as raised:
        send()
    assert not Message.objects.get().is_read
    assert "p@ss" not in str(raised.value)
    assert "p%40ss" not in str(raised.value)
    return str(raised.value)


def test_unread_messages_are_mailed_once_and_stay_in_the_body(serve):
    mailbox = serve()
    Message.objects.update(is_read=True)
    Message.objects.create(text="Très bien\nBcc: other@example.com\n.\n" + "x" * 2000)
    assert [send(), send()] == ["Messages mailed: 1\n", "Messages mailed: 0\n"]
    [sent] = mailbox.mails
    headers = sent["To"], sent["Bcc"], sent["Subject"]
    assert headers == ("owner@example.com", None, "Gin Rummy feedback: 1 new")
    lines = sent.get_content().splitlines()
    assert lines[1:] == ["| Très bien", "| Bcc: other@example.com", "| .", "| " + "x" * 2000]


@pytest.mark.django_db(transaction=True)
def test_the_daily_chores_send_the_mail(serve, settings, tmp_path):
    mailbox, settings.DATA_DIR = serve(), tmp_path
    call_command("daily", stdout=StringIO())
    assert ["| Hello" in sent.get_content() for sent in mailbox.mails] == [True]


@pytest.mark.django_db(transaction=True)
def test_a_failed_mail_leaves_the_messages_unread_and_the_backup_made(serve, settings, tmp_path):
    serve().reply, settings.DATA_DIR = "451 Try later", tmp_path
    with pytest.raises(CommandError, match="Try later"):
        call_command("daily", stdout=StringIO())
    assert not Message.objects.get().is_read
    assert len(list(tmp_path.glob("backups/*"))) == 1


@pytest.mark.parametrize(
    ("harm", "reason"),
    [
        (lambda data: (data / "gin.sqlite3").unlink(), "missing or empty"),
        (lambda data: (data / "gin.sqlite3").write_text("Noise. " * 999), "not a database"),
        (lambda data: (data / "secret-key").unlink(), "secret key"),
    ],
)
def test_trouble_is_mailed_even_when_the_site_cannot_be_opened(serve, used_site, harm, reason):
    mailbox = serve()
    harm(used_site.data)
    with pytest.raises(CommandError, match=reason):
        used_site.run("daily")
    [sent] = mailbox.mails
    assert sent["Subject"] == "Gin Rummy needs your attention"
    assert reason in sent.get_content()


@pytest.mark.parametrize(("scheme", "encryption"), [("smtp", "STARTTLS"), ("smtps", "TLS")])
def test_mail_goes_encrypted_and_with_the_password(serve, scheme, encryption):
    mailbox = serve(f"{scheme}://{LOGIN}@{ELSEWHERE}", encryption)
    assert send() == "Messages mailed: 1\n"
    assert (mailbox.encrypted, mailbox.logins) == ([True], [(b"me@example.com", b"p@ss$&")])


@pytest.mark.parametrize(
    ("url", "encryption", "certified", "reason"),
    [
        (f"smtp://{LOGIN}@", None, ELSEWHERE, "GIN_SMTP_URL.*STARTTLS extension not supported"),
        (f"smtp://{LOGIN}@", "STARTTLS", "other.example", "GIN_SMTP_URL.*verify failed"),
        (f"smtps://{LOGIN}@", "TLS", "other.example", "GIN_SMTP_URL.*verify failed"),
    ],
)
def test_nothing_goes_to_another_machine_in_the_clear_or_to_an_impostor(
    serve, url, encryption, certified, reason
):
    mailbox = serve(url + ELSEWHERE, encryption, certified)
    with pytest.raises(CommandError, match=f"{mailbox.address}.*{reason}"):
        send()
    assert (mailbox.mails, mailbox.logins) == ([], [])


@pytest.mark.parametrize(
    ("login", "reason"),
    [
        ("me:p%40ss@", "SMTPAuthenticationError: (535"),
        ("me:p%40ss%C3%A9@", "password in ASCII"),
        ("", "Authentication required"),
    ],
)
def test_a_wrong_or_missing_password_is_named(serve, login, reason):
    serve(f"smtp://{login}{ELSEWHERE}", "STARTTLS")
    assert reason in failure()


def test_one_refused_recipient_is_a_failure_and_the_others_get_their_mail(serve, monkeypatch):
    mailbox = serve()
    monkeypatch.setenv("GIN_MAIL_TO", "owner@example.com, nobody@example.com, other@example.com")
    assert "{'nobody@example.com': (550, b'No such user')}" in failure()
    assert [sent["To"] for sent in mailbox.mails] == ["owner@example.com", "other@example.com"]


def test_a_refused_mail_names_the_server_and_its_reply(serve):
    mailbox = serve()
    mailbox.reply = "451 Try later"
    reason = failure()
    assert mailbox.address in reason
    assert "(451, b'Try later')" in reason


def test_no_server_is_assumed(serve, monkeypatch):
    monkeypatch.delenv("GIN_SMTP_URL", raising=False)
    monkeypatch.setattr("smtplib.SMTP.connect", lambda *_: pytest.fail("It tried a server."))
    assert "Set GIN_SMTP_URL" in failure()
    Message.objects.all().delete()
    with pytest.raises(CommandError, match="Set GIN_SMTP_URL"):
        send()
