# Completion for fieldpost. Commands and options come from its own --help.

_fieldpost_command() {
    local at
    for ((at = 1; at < COMP_CWORD; at++)); do
        case ${COMP_WORDS[at]} in
        --home) [[ ${COMP_WORDS[++at]} != = ]] || ((++at)) ;;
        -*) ;;
        *) echo "${COMP_WORDS[at]}" && return ;;
        esac
    done
}

_fieldpost() {
    local program=$1 word=$2 before=$3 command choices=
    command=$(_fieldpost_command)
    if [[ $before == --home ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -d -- "$word")
        return
    elif [[ -z $command ]]; then
        choices="$("$program" --help | sed -n 's/^  \([a-z-]*\) .*/\1/p') --home --help --version"
    elif [[ $word == -* ]]; then
        choices=$("$program" "$command" --help 2>/dev/null |
            sed -n '/^Options:/,$s/^  \(--[a-z-]*\).*/\1/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _fieldpost fieldpost
