import pytest

import amber

TOKEN = "ghp_" + "q7Hc2LmX9vTb4RzK8wNd3JfY6pGs1VeA5uBo"


def code_of(action, *arguments):
    with pytest.raises(amber.AmberError) as refusal:
        action(*arguments)
    return refusal.value.code


def stored(memory):
    return [name for name in memory.home.keys.names() if name.startswith(f"secret+{memory.tenant}+")]


def test_a_credential_is_refused_with_a_pointer_and_never_echoed(memory, enroll):
    with pytest.raises(amber.InvalidInput) as refusal:
        memory.save(f"The deploy token is {TOKEN}")
    assert refusal.value.code == "live_secret"
    assert "amber secret" in refusal.value.hint
    assert TOKEN not in str(refusal.value.to_json())
    assert code_of(enroll("rev", reviewer=True).relabel, memory.save("Tea").id, "supported", TOKEN) == "live_secret"


def test_the_ledger_has_a_secrets_life_and_never_its_value(memory, enroll, admin, tenant):
    memory.store_secret("github", TOKEN)
    assert code_of(memory.store_secret, "github", "other") == "secret_exists"
    assert code_of(enroll("ana").use_secret, "github") == "unknown_secret"
    assert memory.use_secret("github") == TOKEN
    assert memory.rotate_secret("github", "line\r\nbreak ü").version == 2
    assert (memory.use_secret("github"), len(stored(memory))) == ("line\r\nbreak ü", 1)
    assert memory.revoke_secret("github").revoked
    assert (code_of(memory.use_secret, "github"), stored(memory)) == ("secret_revoked", [])

    entries = admin.execute(
        """SELECT operation, entry::text FROM entry WHERE tenant = %s AND operation LIKE '%%secret' AND refusal IS NULL
           ORDER BY decided_at""",
        [tenant],
    ).fetchall()
    assert [name.removesuffix("_secret") for name, _ in entries] == ["store", "use", "rotate", "use", "revoke"]
    assert not any(TOKEN in entry or TOKEN.encode().hex() in entry for _, entry in entries)


def test_secrets_from_the_shell(cli):
    cli("secret", "set", "db", input="first\n")
    cli("secret", "rotate", "db", input="second\r\n")
    assert cli("secret", "get", "db").stdout == "second\n"
    cli("secret", "revoke", "db")
    cli("secret", "set", "db", input="", status=1)
    cli("secret", "set", "db", input="third")
    assert cli("secret", "list", "--json").json == {"secrets": [{"name": "db", "version": 3, "revoked": False}]}
