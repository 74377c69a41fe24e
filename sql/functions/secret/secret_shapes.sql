-- What credentials look like. A pattern captures the value. An issuer's own prefix or frame is proof enough; any other
-- value must also look random.
CREATE OR REPLACE FUNCTION secret_shapes() RETURNS TABLE (kind text, issued boolean, hints text[], pattern text)
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    VALUES
    ('private key', true, '{%private key%}'::text[],
        '-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[nr]|[A-Za-z-]+: [^\n]*\n)*([A-Za-z0-9+/]{32})'),
    ('AWS access key', true, '{%akia%,%asia%}', '\m((?:AKIA[A-Z0-9]{16}|ASIA(?![A-Z]{16})[A-Z0-9]{16}))\M'),
    ('GitHub or GitLab token', true, '{%gh_\\_%,%github\\_pat%,%glpat-%}',
        '\m(gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{40}|glpat-[\w-]{20})'),
    ('Slack token', true, '{%xox_-%,%xapp-%,%hooks.slack%}',
        '\m((?:xox[abeprs]|xapp)-[0-9]+-[A-Za-z0-9-]{16}|hooks\.slack\.com/services/T\w+/B\w+/\w{20})'),
    ('Stripe key', true, '{%k\\_live\\_%,%whsec\\_%}', '\m((?:[sr]k_live|whsec)_[A-Za-z0-9]{20})'),
    ('model provider key', true, '{%sk-%,%hf\\_%,%gsk\\_%}',
        '\m(sk-(?:ant-[a-z]+[0-9]+|proj|svcacct|admin|or-v1)-[\w-]{24}|(?:sk-|hf_|gsk_)[A-Za-z0-9]{32})'),
    ('Google key', true, '{%aiza%,%gocspx-%,%ya29.%}', '\m(AIza[\w-]{35}|GOCSPX-[\w-]{24}|ya29\.[\w-]{40})'),
    ('service token', true, '{%npm\\_%,%pypi-%,%sg.%,%dop\\_v1%,%shpat\\_%,%hvs.%,%age-secret%}',
        '\m(npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{40}|SG\.[\w-]{22}\.[\w-]{40}|(?:dop_v1|shpat)_[0-9a-f]{32}'
        || '|hvs\.[\w-]{24}|AGE-SECRET-KEY-1[A-Z0-9]{58})'),
    ('signed web token', true, '{%eyj%}', '\meyJ[\w-]{8}[\w-]*\.eyJ[\w-]+\.([\w-]{20})'),
    ('password in an address', true, '{%://%:%@%}',
        '(?i)://[^\s:/@]*:(?![$<{%[]|(?:my|db)?_?(?:pass(?:word|wd)?|pwd?|secret|postgres|guest|root|admin|test)@)'
        || '([^\s/@"]{4}[^\s/@"]*)@[\w[]'),
    ('authorization header', false, '{%bearer %,%basic %}', '(?:[Bb]earer|: Basic) +([\w.~+/=-]{20}[\w.~+/=-]*)'),
    ('assigned key', false, '{%key%,%secret%,%token%}',
        '(?i)(?:(?:api|access|account|secret|private)[ _-]?key|secret|(?:api|access|auth|bot|refresh)[ _-]?token)'
        || '\\?["'']?(?: *[:=] *| is )\\?["'']?([\w+/=.~-]{20}[\w+/=.~-]*)'),
    ('assigned password', false, '{%passw%}',
        '(?i)passw(?:or)?d\\?["'']?(?: *[:=] *| is )\\?["'']?([^\s"'',;\\]{12}[^\s"'',;\\]*)')
$$;
