# A line with no command is completed as if it had `run`, and a board may be built in.
_sim() {
    local -a known=(@COMMANDS@)
    local result=1
    if [[ $PREFIX != -* && $words[CURRENT-1] != -* && $words[2] != (merge|completions|help) ]]; then
        compadd @BOARDS@ && result=0
        (( CURRENT == 2 )) && _files && result=0
    fi
    if (( ! $known[(Ie)$words[2]] )) && [[ $CURRENT -gt 2 || $PREFIX == -* ]]; then
        words=("$words[1]" run "${(@)words[2,-1]}")
        (( CURRENT++ ))
    fi
    _sim_in_full "$@" && result=0
    return result
}
