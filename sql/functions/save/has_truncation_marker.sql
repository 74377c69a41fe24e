-- The notes that tools leave where they cut text: in brackets or between ellipses, unlike prose about truncation.
CREATE OR REPLACE FUNCTION has_truncation_marker(p_text text) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT p_text ~* 'truncated|clipped|omitted' AND p_text ~* '(?x)
        (?: [[<] | … | \.\.\.\s*\(? ) [\s.…]*
        (?: (?: (?:the|rest|of|remaining|more|response|output|content|text|message|result|file|was|[\d,]+
                 | tokens?|characters?|chars?|lines?|bytes?|words?) [\s_]+ )*
            (?: truncated|clipped ) (?: [\s:,]+ (?: [\d,]+|after|at|to|due|for) \y [^]>)…\n]* )?
          | [\d,]+ \s+ (?: more \s+ )? (?: tokens?|characters?|chars?|lines?|bytes? ) \s+ omitted )
        \s* (?: []>)] | … | \.\.\. )'
$$;
