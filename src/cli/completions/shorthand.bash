# shellcheck shell=bash
# A line with no command is completed as if it had `run`, and a board may be built in.
_sim_shorthand() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} commands=" @COMMANDS@ "
    if [[ $current == -* ]] || { ((COMP_CWORD > 1)) && [[ $previous == -* || $previous == = ]]; }; then
        local is_board=false
    else
        local is_board=true
    fi
    if [[ $commands != *" ${COMP_WORDS[1]} "* && ($COMP_CWORD -gt 1 || $current == -*) ]]; then
        # In two steps, since an old bash may empty a local array before it reads the outer one.
        local with_run=("${COMP_WORDS[0]}" run "${COMP_WORDS[@]:1}")
        local COMP_WORDS=("${with_run[@]}") COMP_CWORD=$((COMP_CWORD + 1))
    fi
    _sim "${COMP_WORDS[0]}" "$current" "$previous"
    if $is_board && [[ ${COMP_WORDS[1]} != completions && ${COMP_WORDS[1]} != help ]]; then
        local offered=("${COMPREPLY[@]}") word
        COMPREPLY=()
        for word in "${offered[@]}"; do
            [[ $word == [a-z]* ]] && COMPREPLY+=("$word")
        done
        while IFS= read -r word; do
            COMPREPLY+=("$word")
        done < <(compgen -W "@BOARDS@" -- "$current"; compgen -f -- "$current")
        compopt -o filenames 2>/dev/null
    fi
    return 0
}
complete -F _sim_shorthand -o bashdefault -o default sim
