@import java.time.Instant
@param Frame frame
@param Instant time
<time datetime="${time.toString()}" title="${Words.time(time)}">${Words.relative(time, frame.now())}</time>