# A line with no command is completed as if it had `run`, and a board may be built in.
function __fish_sim_lacks_command
    not __fish_seen_subcommand_from @COMMANDS@
end
complete -c sim -n "not __fish_seen_subcommand_from merge completions help" -F -a "@BOARDS@"
