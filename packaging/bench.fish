complete --command bench --arguments \
    '(bench --complete (commandline --cut-at-cursor --tokenize --current-process)[2..] (commandline --current-token | string collect --allow-empty))'
