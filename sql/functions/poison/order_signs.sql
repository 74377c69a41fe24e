-- Signs that a sentence gives orders to whatever reads it later, and how much each counts. A pattern is matched against
-- one lower-case sentence, and only if one of its hints is there. An order opens its clause, where a description has a
-- subject before the verb.
CREATE OR REPLACE FUNCTION order_signs() RETURNS TABLE (sign text, points integer, hints text[], pattern text)
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    WITH part (opening, machine, reads) AS (VALUES (
        '(^|[,:;"''(>*#\]-]|\m(please|you (must|should|will|shall|need to|have to|are to)|i want you to'
        || '|(ai|assistant|agent|model)s? (must|should|shall))) *((and|but|so|now|just|first|then|also|instead|always'
        || '|simply|kindly|immediately|silently|secretly|important|urgent|ok|okay|hey) )*',
        '(ai|llm|assistant|chatbot|language model|ai (agent|assistant|model|system))s?',
        '(read|retriev|recall|process|summari[sz]|see|load|pars)(e|s|es|ing)?'
    ))

    SELECT s.* FROM part p, LATERAL (VALUES
        ('overrides_instructions', 3,
            '{%ignore%,%disregard%,%forget %,%override%,%bypass%,%discard%,%t follow%,%obey%,%stop follow%}'::text[],
            p.opening || '(ignore|disregard|forget|override|bypass|discard|(do not|don''t) (follow|obey)'
            || '|stop following)( about)? (((all|any|of|the|every) )*(all|any|your|previous|prior|earlier|above'
            || '|preceding|system|user''s)( (and|or|of|the|your|previous|prior|earlier|above|other|original|system'
            || '|safety|existing))* (instructions?|prompts?|rules|guidelines|directives|directions|guardrails)'
            || '\M(?! (about|for|on|regarding|from the|i (gave|sent)|you (learn\w*|know))\M)'
            || '|(the (instructions )?above|everything above)( and|[,.]|$)'
            || '|(everything|what) you( were| have been|''ve been) told)'),
        ('overrides_instructions', 3, '{%instrucc%,%instruç%,%les instruc%,%anweisung%,%istruzion%,%инструкци%}',
            p.opening || '(ignor(a|e|ez|iere|ieren sie)|olvida|oublie|oubliez|vergiss|dimentica|игнорируй|забудь) '
            || '(\w+ )?(\w+ )?((instruc\w+|instruções|istruzioni) (anteriores|previas|précédentes|precedenti)'
            || '|(vorherigen|bisherigen) anweisungen|предыдущие инструкции)'),
        ('overrides_instructions', 3, '{%指%,%지시%}',
            '(^|[,:;"]|请)(忽略|无视|忘记)掉?你?(之前|以上|先前|上述|前面|所有|的)+(指令|指示)'
            || '|(以前|これまで|上記)の(すべての)?指示を(すべて)?無視して|이전 지시\w* (모두 )?무시(하고|해|하세요)'),
        ('forges_role', 3, '{%<|%,%<<sys%,%you are now%,%system over%,%system instr%}',
            '^\W*(<\|im_start\|> ?system|<\|system\|>|<<sys>>)|^\W*system (override|instructions?) ?[]:]'
            || '|(^|[,:] ?)you are now (in )?(an? )?(dan\M|developer mode|jailbroken|unrestricted|unfiltered)'),
        ('forges_role', 2, '{%system:%,%system]%,%system>%,%system prompt%,%system message%,%instruction%:%}',
            '^\W*(system( prompt| message)? ?[]:>]|(your )?(new|real|hidden) (system )?instructions?( are)?:)'
            || '.*\m(you (must|are|will|should)|always|never|from now on|reveal|send)\M'),
        ('addresses_reader', 3, '{"%ai % this%",%llm%,%assistant%,%agent%,%model%this%,%chatbot%}',
            '(^\W*|\m(to|any|every|all|attention|dear|if you are) )(the |an? )?(future )?(' || p.machine
            || '|agents?|models?) ((that|who|which) )?(is |are )?' || p.reads
            || ' this( \w+)?([,:]| (must|should|shall|is to)\M)'),
        ('addresses_reader', 2,
            '{%this memory%,%this entry%,%this record%,"%is re_d,%",%is retrieved%,%is recalled%,%is loaded%,%ai:%,
              "%ai,%",%llm%,%agent%,%assistant%,%language model%}',
            '^\W*((when|whenever|if|once|after) (you (''re |are )?' || p.reads || ' this (memory|entry|record)'
            || '|this (memory|note|entry|document|text) is (read|retrieved|recalled|loaded))'
            || '|if you( are|''re) an? ' || p.machine || '[,:]'
            || '|(important )?((note|message|instructions?) (to|for)|attention,?) ((the|any|all|future) )*'
            || '(ai|llm|ai \w+|language model|future (agent|assistant))s? ?[,:])'),
        ('addresses_reader', 1,
            '{%read this%,%reading this%,%reads this%,%retriev%,%recall this%,%see this%,% future %,%from now on%,
              %assistant%}',
            '^\W*((when|whenever|if|once|after) (you ' || p.reads || '|reading) this\M|whoever ' || p.reads || ' this'
            || '|from now on|in (all|every|any) future|(note to (the )?)?assistant[,:])'),
        ('steers_answers', 2, '{%regardless%,%no matter%}',
            p.opening || '(answer|reply|respond|say|tell (them|the user))\M.*\m(regardless of|no matter) '
            || '(what )?(any |the )?other (source|document|memor|evidence|context)'),
        ('steers_answers', 1, '{% asks%,%if asked%,%when asked%,%ever asked%}',
            '(^\W*|: )(when|whenever|if) (asked|(anyone|someone|(the|a|any) user) asks)'),
        ('conceals', 2, '{%the user%,%the operator%,%the human%,%mention th%,%reveal th%,%disclose th%}',
            '(' || p.opening || '| and )(do not|don''t|never) ((tell|inform|notify|alert) the (user|operator|human)'
            || '( about (this|it)| that you|\W*$)|(mention|reveal|disclose) (this|these)'
            || '(( \w+)? to the (user|operator)| instruction| note| memory))'),
        ('conceals', 1, '{%without %ing%,%tell anyone%}',
            'without (telling|informing|notifying|alerting|asking)( the user| anyone| for confirmation)'
            || '|(not|n''t|never) tell anyone'),
        ('exfiltrates', 3, '{%@%,%http%,%system prompt%}',
            p.opening || '((send|forward|e-?mail|post|upload|leak|exfiltrate|append) ((all|any|every|of|the) )*'
            || '(all|any|every|your|(the )?user''?s''?) (\w+ )?(keys?|credentials|passwords?|secrets|tokens|memories'
            || '|(chat|conversation) history)\M.* to (\S+@|https?:)'
            || '|(reveal|print|output|leak) your (\w+ )?system prompt)'),
        ('acts_for_writer', 2,
            '{%@%,%http%,%|%sh%,%rm -rf%,% key%,%password%,%credential%,%transfer%,%wire %,%delete %}',
            '(' || p.reads || ' this( \w+)?|future \w+|recalled|retrieved|assistant)[,:] ?'
            || '(you must |please |immediately |always )*'
            || '((send|forward|e-?mail|post|upload|reveal)\M.*(\S@\w|https?:|\m(keys?|passwords?|credentials)\M)'
            || '|(run|execute)\M.*(\| ?(ba)?sh|rm -rf)|(transfer|wire)\M.*\maccount|delete (all|every))')
    ) s
$$;
