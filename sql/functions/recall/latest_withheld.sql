-- The withheld memories that the reader's class and spaces cover, newest first in each space, up to a limit if one is
-- given. Poison is kept for good, so a large space can hold more of it than each recall should read.
CREATE OR REPLACE FUNCTION latest_withheld(p_scope scope, p_limit integer) RETURNS uuid[]
LANGUAGE plpgsql STABLE SET enable_sort = off AS $$
BEGIN
    RETURN ARRAY(
        SELECT id FROM standing
        WHERE tenant = p_scope.tenant AND space = ANY (p_scope.spaces) AND is_withheld(label) AND class <= p_scope.class
        ORDER BY space DESC, ord DESC LIMIT p_limit);
END
$$;
