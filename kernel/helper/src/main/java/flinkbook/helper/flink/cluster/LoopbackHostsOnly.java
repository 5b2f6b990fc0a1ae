package flinkbook.helper.flink.cluster;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.io.network.netty.InboundChannelHandlerFactory;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelHandler;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelHandlerContext;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInboundHandlerAdapter;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpRequest;
import org.apache.flink.shaded.netty4.io.netty.util.ReferenceCountUtil;

/** Hangs up on a request for any other host, as from a web page that has pointed its own name at loopback. */
public final class LoopbackHostsOnly implements InboundChannelHandlerFactory {
    static final ConfigOption<Boolean> ENABLED =
            ConfigOptions.key("flinkbook.loopback-hosts-only").booleanType().defaultValue(false);
    private static final Pattern LOOPBACK = Pattern.compile("(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

    @Override
    public int priority() {
        return 0;
    }

    @Override
    public Optional<ChannelHandler> createHandler(Configuration configuration, Map<String, String> responseHeaders) {
        if (!configuration.get(ENABLED)) {
            return Optional.empty();
        }
        return Optional.of(new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext context, Object message) {
                if (message instanceof HttpRequest request
                        && !LOOPBACK.matcher(request.headers().get("Host", "")).matches()) {
                    ReferenceCountUtil.release(message);
                    context.close();
                } else {
                    context.fireChannelRead(message);
                }
            }
        });
    }
}
