SELECT plan(27);

-- Written on Wednesday 10 May 2023.
SELECT is(days_in(words_of(phrase), '2023-05-10'), days::datemultirange, phrase)
FROM (VALUES
    ('on 7 May, 2022', '{[2022-05-07,2022-05-08)}'),
    ('May 7th 2022', '{[2022-05-07,2022-05-08)}'),
    ('the 3rd of March', '{[2023-03-03,2023-03-04)}'),
    ('2021-12-31', '{[2021-12-31,2022-01-01)}'),
    ('in December', '{[2022-12-01,2023-01-01)}'),
    ('in June', '{[2023-06-01,2023-07-01)}'),
    ('summer of 2020', '{[2020-06-01,2020-09-01)}'),
    ('in 2019', '{[2019-01-01,2020-01-01)}'),
    ('between March 2021 and May 2021', '{[2021-03-01,2021-06-01)}'),
    ('since 2020', '{[2020-01-01,)}'),
    ('yesterday', '{[2023-05-09,2023-05-10)}'),
    ('last Friday', '{[2023-05-05,2023-05-06)}'),
    ('last Monday', '{[2023-05-08,2023-05-09)}'),
    ('last Wednesday', '{[2023-05-03,2023-05-04)}'),
    ('next Tuesday', '{[2023-05-16,2023-05-17)}'),
    ('last weekend', '{[2023-05-06,2023-05-08)}'),
    ('last week', '{[2023-05-01,2023-05-08)}'),
    ('next month', '{[2023-06-01,2023-07-01)}'),
    ('last summer', '{[2022-06-01,2022-09-01)}'),
    ('three days ago', '{[2023-05-07,2023-05-08)}'),
    ('the past 2 weeks', '{[2023-04-26,2023-05-11)}'),
    ('what runs on port 9077', NULL),
    ('what runs on port 2049', NULL),
    ('we raised it to 2000', NULL),
    ('it works and may be slow', NULL),
    ('2023-19-39', NULL),
    ('', NULL)
) AS cases (phrase, days);
