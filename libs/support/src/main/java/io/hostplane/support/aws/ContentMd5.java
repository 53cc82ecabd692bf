package io.hostplane.support.aws;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;
import software.amazon.awssdk.utils.Md5Utils;

/** Adds Content-MD5 to uploads. A bucket with Object Lock requires a checksum, and this is the only one that all S3 stores know. */
final class ContentMd5 implements ExecutionInterceptor {
    @Override
    public SdkHttpRequest modifyHttpRequest(Context.ModifyHttpRequest context, ExecutionAttributes attributes) {
        if (!(context.request() instanceof PutObjectRequest || context.request() instanceof UploadPartRequest)) {
            return context.httpRequest();
        }
        try (InputStream body =
                context.requestBody().orElseThrow().contentStreamProvider().newStream()) {
            return context.httpRequest().toBuilder()
                    .putHeader("Content-MD5", Md5Utils.md5AsBase64(body))
                    .build();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
