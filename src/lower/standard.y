// The templates that every grammar has. `X` is the item of each; `Vec` and `Option` get their
// full paths when the types are assigned, since a grammar may define its own.
%rule <Option<X>> option(X): %empty { Option::None } | X { Option::Some($1) };
%rule <Vec<X>> list(X): %empty { Vec::new() } | list(X) X { $1.push($2); $1 };
%rule <Vec<X>> nonempty_list(X): X { Vec::from([$1]) } | nonempty_list(X) X { $1.push($2); $1 };
%rule <Vec<X>> separated_list(S, X): %empty { Vec::new() } | separated_nonempty_list(S, X);
%rule <Vec<X>> separated_nonempty_list(S, X)
    : X { Vec::from([$1]) }
    | separated_nonempty_list(S, X) S X { $1.push($3); $1 };
%rule <Vec<X>> separated_trailing_list(S, X)
    : %empty { Vec::new() }
    | separated_nonempty_list(S, X)
    | separated_nonempty_list(S, X) S;
%rule %inline <X> delimited(L, X, R): L X R { $2 };
%rule %inline <X> preceded(L, X): L X { $2 };
%rule %inline <X> terminated(X, R): X R { $1 };
%%
