"""Says why a message did not arrive, in our own words, since a service's may quote the URL."""

from typing import NamedTuple

from companion.messages import Message


class Failure(NamedTuple):
    cause: Message
    wait: float = 0  # seconds that the service asked for
    for_content: bool = False  # another message might be taken


UNREACHABLE = Failure(
    Message("it could not be reached or did not answer; check the network and the URL")
)
BUSY = Failure(Message("it is limiting how often it takes posts; nothing needs doing"))
UNEXPLAINED = Failure(Message("it did not take the post, and gave no reason; check the URL"))


def of_status(status: int) -> Failure:
    """Words an HTTP answer."""
    if status == 429:
        return BUSY
    if status >= 500 or status == 408:
        cause = Message("it answered with error {status}; wait for the service to recover")
    elif status in (401, 403):
        cause = Message(
            "it refused the post with error {status}; check the URL's password or token, and that "
            "it may post there"
        )
    elif status == 413:
        cause = Message(
            "it refused the post with error {status}, as too long; raise the server's limit"
        )
    elif status == 400:
        cause = Message(
            "it refused the post with error {status}; check the URL's recipient and options"
        )
    else:
        cause = Message(
            "it refused the post with error {status}; check that the URL is still valid"
        )
    return Failure(cause.given(status=status), for_content=status in (400, 413))


def of_error(error: OSError) -> Failure:
    """Words a connection that failed, or a mail server's refusal."""
    import smtplib
    import ssl

    import requests

    match error:
        case smtplib.SMTPResponseException(smtp_code=code) if 400 <= code < 500:
            return Failure(
                Message(
                    "the mail server put it off with error {code}; nothing needs doing", code=code
                )
            )
        case smtplib.SMTPAuthenticationError():
            return Failure(
                Message(
                    "the mail server refused the user name or password; check both, and whether "
                    "your provider wants an app password"
                )
            )
        case smtplib.SMTPSenderRefused():
            return Failure(
                Message("the mail server refused the sender; check the URL's login and from=")
            )
        case smtplib.SMTPRecipientsRefused():
            return Failure(Message("the mail server refused the recipient; check the URL's to="))
        case smtplib.SMTPResponseException(smtp_code=code):
            return Failure(
                Message(
                    "the mail server refused the post with error {code}; ask your provider why",
                    code=code,
                ),
                for_content=isinstance(error, smtplib.SMTPDataError),
            )
        case smtplib.SMTPNotSupportedError():
            return Failure(
                Message(
                    "the mail server does not offer the encryption or login that the URL asks "
                    "for; check its port, and whether it should begin with mailtos://"
                )
            )
        case smtplib.SMTPServerDisconnected() if not isinstance(error.__context__, TimeoutError):
            return Failure(Message("the mail server hung up; check the URL's password and port"))
        case ssl.SSLError() | requests.exceptions.SSLError():
            return Failure(
                Message(
                    "no secure connection could be made; check the URL's port, the server's "
                    "certificate and this machine's date"
                )
            )
    return UNREACHABLE
