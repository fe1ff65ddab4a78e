" Colours for Bison grammars with Rust actions. Vim reads this file too.
if exists('b:current_syntax')
  finish
endif

syntax include @rbisonRust syntax/rust.vim
unlet! b:current_syntax

syntax match rbisonName /[[:lower:][:upper:]_.][[:lower:][:upper:][:digit:]_.-]*/
syntax match rbisonRule /[[:lower:][:upper:]_.][[:lower:][:upper:][:digit:]_.-]*\ze\s*\%(\[[^]]*\]\)\=\_s*:/
syntax match rbisonDirective /%\a[[:alnum:]_-]*/
syntax match rbisonNumber /\d\w*/
syntax match rbisonOperator /[:;|?*+]/
syntax match rbisonBinding /\[[^][]*\]/
syntax match rbisonCharacter /'\%(\\.[^']*\|[^'\\]\)'/
syntax region rbisonString start=/"/ skip=/\\./ end=/"/ oneline
syntax region rbisonTag start=/</ skip=/->/ end=/>/ contains=rbisonTag oneline
syntax match rbisonPattern +/\%(\\.\|\[\^\=\]\=\%(\\.\|[^]\\]\)*\]\|[^/\\[]\)\+/\a*+
syntax region rbisonComment start=+//+ end=/$/ contains=@Spell
syntax region rbisonComment start=+/\*+ end=+\*/+ contains=@Spell

syntax cluster rbisonCode contains=@rbisonRust,rbisonBlock,rbisonReference,rbisonControl
syntax region rbisonBlock matchgroup=rbisonDelimiter start=/{/ end=/}/ contains=@rbisonCode
syntax region rbisonPrologue matchgroup=rbisonSeparator start=/%{/ end=/%}/ contains=@rbisonRust keepend
syntax match rbisonReference /[$@]\%(<[^$@]\{-1,}>\)\=\%(\$\|-\=\d\+\|\h\w*\|\[[^][]*\]\)/ contained
syntax keyword rbisonControl contained YYACCEPT YYABORT YYERROR YYNOMEM YYBACKUP YYRECOVERING
syntax keyword rbisonControl contained yyerrok yyclearin yyerror yychar yynerrs yytext

syntax region rbisonRules matchgroup=rbisonSeparator start=/%%/ end=/\ze%%/ contains=TOP,rbisonRules,@rbisonRust
      \ nextgroup=rbisonEpilogue
syntax region rbisonEpilogue matchgroup=rbisonSeparator start=/%%/ end=/\%$/ contains=@rbisonRust contained
syntax sync clear
syntax sync fromstart

highlight default link rbisonRule Function
highlight default link rbisonDirective Keyword
highlight default link rbisonNumber Number
highlight default link rbisonOperator Operator
highlight default link rbisonBinding Identifier
highlight default link rbisonCharacter Character
highlight default link rbisonString String
highlight default link rbisonTag Type
highlight default link rbisonPattern String
highlight default link rbisonComment Comment
highlight default link rbisonDelimiter Delimiter
highlight default link rbisonSeparator PreProc
highlight default link rbisonReference Special
highlight default link rbisonControl Macro

let b:current_syntax = 'rbison'
