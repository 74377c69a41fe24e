-- Whether a word that opens a sentence owes its capital to that alone. Inflections go by their English stem.
CREATE OR REPLACE FUNCTION is_ordinary_word(p_word text) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT coalesce(
        p_word ~ '^.[a-z][a-z]+(?:ing|[a-z][a-z](?:ly|ed|tions?|ments?|ness|ous|ful|ive|able|ity))$'
        OR to_tsvector('english', '
            ah aha aw aww bye cheers congrats congratulations dear gonna goodbye gosh gotcha gotta ha haha hello hey hi
            hiya hm hmm huh lol nah nope oh ok okay omg oof ooh oops ouch phew please sorry thanks ugh um wanna welcome
            whoa woah woo woohoo wow ya yay yea yeah yep yes yo yum yup btw fyi alright anytime awww mm mmm
            lately mainly mostly really truly
            absolutely according across actually ago almost along already also although always among another anybody
            anyone anything anyway anywhere apart around besides beyond cannot could despite either else enough even
            ever every everybody everyone everything everywhere except however indeed instead least less like many
            maybe meanwhile might much must neither never nobody none nothing often otherwise overall perhaps plus
            quite rather several shall since somebody somehow someone something sometimes soon still therefore though
            thus together unless unlike upon whatever whenever whereas whether within without would yet
            one two three four five six seven eight nine ten first second third last next earlier later today tomorrow
            tonight yesterday morning evening night day week weekend month year time
            add agree allow answer appreciate ask avoid believe bet born bought bring build buy call came catch change
            check choose click close come consider cook count create cut decide delete deploy describe dream drink eat
            enjoy explain feel felt find finish fix follow forget found gave get give go got guess hang happen hear
            heard help hold hope ignore imagine include install keep know learn leave left let listen live look lost
            love made make mean meet met mind miss move need note open pay pick plan play prefer put read remember
            remind remove reply run said save saw say see seem send sent set share show sound speak start stay step
            stop suppose take talk tell test thank think thought told took try turn update use visit wait walk want
            watch went wish work worry write wrote
            amazing awesome bad beautiful best better big busy cool crazy cute easy exactly excited fantastic fine fun
            funny glad good great happy hard high important little long lots lucky new nice old perfect pretty proud
            ready real right sad short simple small super sure sweet total tough true well wonderful wrong
            animal art book data decision dog cat error example experience fact family finger food friend game health
            idea kid kind life man memory moment money music nature part people person problem question reason result
            sport stuff success summary support team thing travel way woman word
        ') @@ quote_literal((ts_lexize('english_stem', p_word))[1])::tsquery,
        true  -- a stop word has no stem
    )
$$;
