"""One request through the openai client, which does the retrying, and the message for each way that it can fail."""

from collections.abc import Mapping
from typing import Any

import openai
from pydantic import ValidationError

from numnlg.client.replies import Completion
from numnlg.client.server import KEY_VARIABLE, Server
from numnlg.errors import UnavailableError

_CONNECT_SECONDS = 10
_LONGEST_QUOTE = 400
_FAILED = ("error", "abort")
"""As a `finish_reason`, with the status 200."""
_CURES = {
    401: f"Set {KEY_VARIABLE} to a key that it accepts.",
    403: f"Set {KEY_VARIABLE} to a key that may use this model.",
    404: "Check the model's name, and the address, which mostly ends in /v1.",
    429: "Try again later, or with a lower concurrency.",
    503: "Try again later, or with a lower concurrency.",
}


class Connection:
    """Threads can share it."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._headers: dict[str, Any] = {"Authorization": server.authorization or openai.Omit()}
        self._length_field = "max_tokens"
        self._client = openai.OpenAI(
            base_url=server.address,
            api_key="none",
            default_query=server.query,
            max_retries=server.retries,
            timeout=openai.Timeout(server.timeout, connect=_CONNECT_SECONDS),
            # A redirect could take the prompts to a host that the user never named.
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )

    def close(self) -> None:
        self._client.close()

    def _post(self, body: Mapping[str, Any]) -> bytes:
        field = self._length_field
        sent = {field if name == "max_tokens" else name: value for name, value in body.items()}
        try:
            return self._client.post("/chat/completions", cast_to=bytes, body=sent, options={"headers": self._headers})
        except openai.BadRequestError as error:
            # Ollama knows only the older name, and some of OpenAI's models only the newer one.
            said = error.message
            if field == "max_tokens" and "max_completion_tokens" in said and "support" in said:
                self._length_field = "max_completion_tokens"
                return self._post(body)
            raise

    def _refusal(self, error: openai.APIStatusError) -> str:
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        quote = " ".join(self._server.redacted(str(said or "")).split())[:_LONGEST_QUOTE]
        cure = _CURES.get(error.status_code, "")
        if error.response.is_redirect:
            cure = "Redirects are not followed: give the address that it leads to."
        elif not cure and "context" in quote:
            cure = "Start the server with a longer context, or shorten the prompt or the limit of tokens."
        return f"answered {error.status_code}{f' ({quote})' * bool(quote)}. {cure or 'See its log.'}"

    def complete(self, body: Mapping[str, Any]) -> Completion:
        """Raises `UnavailableError`, which carries no exception of the client's, since those hold the credentials."""
        try:
            completion = Completion.model_validate_json(self._post(body))
            if completion.choices[0].finish_reason not in _FAILED:
                return completion
            cause = "broke off its reply with an error. See its log."
        except openai.APIStatusError as error:
            cause = self._refusal(error)
        except openai.APITimeoutError:
            cause = f"did not answer in {self._server.timeout:g} s. Raise the timeout, or lower the concurrency."
        except openai.APIConnectionError as error:
            why = self._server.redacted(str(error.__cause__ or error)).rstrip(".")
            cause = f"cannot be reached ({why}). Check the address, and that the server is running."
        except ValidationError:
            cause = "answered with something that is no chat completion. Check the address, which mostly ends in /v1."
        raise UnavailableError(f"The server at {self._server.address} {cause}")
