\newcounter{chapter}\def\chapter{\@section{chapter}{0}}\setcounter{secnumdepth}{2}
\numberwithin{section}{chapter}\numberwithin{equation}{chapter}
\numberwithin{figure}{chapter}\numberwithin{table}{chapter}
\def\theequation{\ifnum\value{chapter}>0 \thechapter.\fi\arabic{equation}}
\def\frontmatter{\def\chapter{\@ifstar\@unnumbered\@unnumbered}}\def\@unnumbered{\@section{chapter}{0}*}
\def\mainmatter{\def\chapter{\@section{chapter}{0}}}\let\backmatter\frontmatter
