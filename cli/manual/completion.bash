# shellcheck shell=bash
# Bash completion for trefoil. It reads the command's own help, so it is never out of date.

# _trefoil_choices TEXT: the words of a help text such as "none (default), aces or agx."
_trefoil_choices() {
    sed -E 's/ \([^)]*\)//g; s/^.*: //' <<<"$1" |
        sed -nE '/^([a-z-]+, )*[a-z-]+ or [a-z-]+\.$/ { s/,| or |\.$/ /g; p; }'
}

# It offers nothing where a path is due, which leaves the word to readline.
_trefoil() {
    local word=$2 previous=$3 words='' help placeholder text
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    if ((COMP_CWORD == 1)); then
        words="$("${1/#\~/$HOME}" --help | sed -nE 's/^  ([a-z]+) .*/\1/p') --help --version"
    elif help=$("${1/#\~/$HOME}" "${COMP_WORDS[1]}" --help 2>/dev/null); then
        read -r _ placeholder text < <(awk -v option="$previous" '
            $1 == option "," { sub(/^  -., /, "  "); option = $1 }
            $1 == option && /^  --[a-z-]+ [^ ]/ { print }' <<<"$help")
        case $placeholder in
        '') [[ $word != -* ]] || words=$(sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p' <<<"$help") ;;
        FILE | DIR | OUT) ;;
        *)
            words=$(_trefoil_choices "$text")
            compopt +o default 2>/dev/null
            ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _trefoil trefoil
