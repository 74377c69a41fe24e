"""What each form does. An action takes the agent and the form's fields, and returns the path to show next."""

from urllib.parse import urlencode

from amber.client import Memory
from amber.console.guard import Form


def judge(memory: Memory, form: Form) -> str:
    """From the queue the form names the memory; on a memory's own page the path does."""
    id = form.get("id") or form.get("memory", "")
    judged = memory.relabel(id, form.get("label", ""), form.get("reason") or None, extend="extend" in form)
    return f"/memories/{id}" if "id" in form else f"/review?judged={len(judged.ids)}"


def file_card(memory: Memory, form: Form) -> str:
    tags = [tag for tag in form.get("filing_tags", "").split(",") if tag.strip()]
    memory.file_card(form.get("key", ""), listed="listed" in form, filing_tags=tags)
    return _same_page_of_cards(form)


def delete_card(memory: Memory, form: Form) -> str:
    memory.delete_card(form.get("key", ""))
    return _same_page_of_cards(form)


def set_nickname(memory: Memory, form: Form) -> str:
    memory.set_nickname(form.get("nickname", ""), author=form.get("author"))
    return _same_page_of_cards(form)


def _same_page_of_cards(form: Form) -> str:
    return f"/cards?{urlencode({'after': form['after']})}" if form.get("after") else "/cards"
