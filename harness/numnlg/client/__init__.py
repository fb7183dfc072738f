"""Asking a language model behind an OpenAI-compatible server."""

from numnlg.client.asking import Request, ask
from numnlg.client.replies import Reply, Usage
from numnlg.client.server import Server

__all__ = ["Reply", "Request", "Server", "Usage", "ask"]
