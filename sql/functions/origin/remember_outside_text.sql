-- Marks text that came from outside, without keeping it. The caller puts the result in its effect as "marks".
-- There they are encrypted, or a reader of the ledger could have a guess marked and compare the two.
CREATE OR REPLACE FUNCTION remember_outside_text(p_tenant text, p_entry uuid, p_text text) RETURNS text
LANGUAGE sql AS $$
    WITH kept AS (
        INSERT INTO outside_mark (tenant, mark, space, source)
        SELECT DISTINCT p_tenant, mark, '', p_entry FROM marks_of(tenant_secret(p_tenant), p_text, 3)
        ON CONFLICT DO NOTHING RETURNING mark
    )

    SELECT hex(encrypt_iv(string_agg(mark, '' ORDER BY mark), marks_key(p_tenant), uuid_send(p_entry), 'aes')) FROM kept
$$;
