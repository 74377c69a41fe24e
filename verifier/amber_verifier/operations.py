"""The right that each operation needs. The database's own catalog is not evidence, so it is restated here."""

_BY_RIGHT = {
    "master": "create_tenant discontinuity distrust enroll grant open_tenant revoke set_policy tenants",
    "housekeeper": "calibrate consensus embed read_texts reweight",
    "notary": "note_link serve_link",
    "audit": "canary_report identities issue_canary ledger ledger_entry log_state policy",
    "save": "alias revoke_secret rotate_secret save store_secret",
    "vote": "outcome",
    "review": "paraphrases relabel reverse_supersession review_queue",
    "publish": "create_card",
    "link": "decide_link propose_link",
    "recall": """
        cards check_context check_tool_input check_tool_output connections consensus_report content delete_card
        describe_cards file_card get history links list memories_by_entity provenance query_graph recall
        search_partner secrets set_nickname spaces suggest_entities timeline use_secret""",
}
RIGHTS = {operation: right for right, operations in _BY_RIGHT.items() for operation in operations.split()}

# The operations whose private attachment is stored.
KEEP_PRIVATE = {
    "alias",
    "create_card",
    "delete_card",
    "file_card",
    "issue_canary",
    "note_link",
    "propose_link",
    "relabel",
    "reverse_supersession",
    "set_nickname",
}
